/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Every call of a region, for $PHIPMU_TIMELINE. Documentation/libphipmu.rst has the format. */
#ifndef PHIPMU_REGIONS_TIMELINE_H
#define PHIPMU_REGIONS_TIMELINE_H

#include <stdint.h>

#define PHI_TIMELINE_CALLS 256

/* A thread's calls that are yet to be written. Another thread may write those before @size. */
struct phi_calls {
	int size, written;
	struct phi_call {
		const char *name;
		uint64_t begin, end;
	} at[PHI_TIMELINE_CALLS];
};

/* Each returns an error, or the first the descriptor. */
int phi_timeline_open(const char *path);
/* It needs the lock of the regions. */
int phi_timeline_write(int fd, int thread, struct phi_calls *calls);

#endif
