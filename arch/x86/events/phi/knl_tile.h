/* SPDX-License-Identifier: GPL-2.0 */
/* The offcore MSRs of the calling thread's tile. All of this needs interrupts off. */
#ifndef PHI_KNL_TILE_H
#define PHI_KNL_TILE_H

#include "knl.h"

#define KNL_OFFCORE_MSRS	2

/* What one event, or the two of a group, would have in the MSRs; 0 for no interest. */
struct knl_request {
	u64	value[KNL_OFFCORE_MSRS];
	bool	swappable;
	bool	pinned;
};

void knl_tiles_init(void);

struct perf_event *knl_tile_booking(unsigned int msr);
bool knl_tile_book(const struct knl_request *request, struct perf_event **events);
void knl_tile_wait(const struct knl_request *request, struct perf_event *event);
void knl_tile_release(struct perf_event *event);

#endif
