/* SPDX-License-Identifier: GPL-2.0 */
/* The samples of one event, from its ring buffer. */
#ifndef TESTS_KNL_SAMPLES_H
#define TESTS_KNL_SAMPLES_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdint.h>

/* The layout that sampler_open() asks for. */
struct sample {
	struct perf_event_header header;
	uint64_t ip;
	uint64_t address;
	/* These two only with a branch_sample_type. */
	uint64_t branch_count;
	struct perf_branch_entry branches[];
};

/* The buffer is never drained, so it keeps the first 256 KiB of samples. */
struct sampler {
	int fd;
	struct perf_event_mmap_page *page;
	uint64_t offset;
};

/* Samples the caller once it enables sampler->fd. Returns 0 or a negative errno. */
int sampler_open(struct sampler *sampler, struct perf_event_attr attr, uint64_t period);

/* NULL after the last. */
const struct sample *sampler_next(struct sampler *sampler);

#endif
