/* SPDX-License-Identifier: GPL-2.0 */
/* The data addresses of a command's loads that miss L2, and the counts of its other requests. */
#ifndef PHIPMU_PLACE_SAMPLER_H
#define PHIPMU_PLACE_SAMPLER_H

#include <sys/types.h>

#include "sites.h"

struct sampler {
	struct ring {
		int fd;
		void *memory;
	} *rings;			/* one for each CPU */
	size_t size;
	int all_requests, stores;	/* descriptors, or negative */
	uint64_t lost;
};

/* For a process that has yet to run its program. It dies on an error. */
void sampler_open(struct sampler *sampler, pid_t pid, uint64_t period);
void sampler_drain(struct sampler *sampler, void (*visit)(pid_t pid, uint64_t address));
struct requests sampler_totals(const struct sampler *sampler);

#endif
