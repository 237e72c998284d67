// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stddef.h>
#include <sys/mman.h>

#include "event.h"
#include "samples.h"
#include "workload.h"

#define DATA_PAGES	64

int sampler_open(struct sampler *sampler, struct perf_event_attr attr, uint64_t period)
{
	attr.sample_period = period;
	attr.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_ADDR;
	if (attr.branch_sample_type)
		attr.sample_type |= PERF_SAMPLE_BRANCH_STACK;

	sampler->offset = 0;
	sampler->fd = event_open(&attr, 0, -1, -1);
	if (sampler->fd < 0)
		return sampler->fd;

	sampler->page = mmap(NULL, (1 + DATA_PAGES) * PAGE_BYTES, PROT_READ | PROT_WRITE,
			     MAP_SHARED, sampler->fd, 0);
	return sampler->page == MAP_FAILED ? -errno : 0;
}

const struct sample *sampler_next(struct sampler *sampler)
{
	while (sampler->offset < __atomic_load_n(&sampler->page->data_head, __ATOMIC_ACQUIRE)) {
		const struct sample *sample = (void *)sampler->page + PAGE_BYTES + sampler->offset;

		sampler->offset += sample->header.size;
		if (sample->header.type == PERF_RECORD_SAMPLE)
			return sample;
	}
	return NULL;
}
