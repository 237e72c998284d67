/* SPDX-License-Identifier: GPL-2.0 */
/* Allocation sites and static arrays: their samples, and their sizes over time. */
#ifndef PHIPMU_PLACE_SITES_H
#define PHIPMU_PLACE_SITES_H

#include "place/place.h"

#define MAX_SITES	16384
/* The run is cut into this many parts, so that sites which never meet can share the room. */
#define EPOCHS		256
/* A prefetcher stops at the end of a page, and finds a stream again within these lines. */
#define EDGE_BYTES	(4 * PHI_LINE_BYTES)

struct samples {
	uint64_t all, at_edge;
	double misses;			/* that they stand for, with their prefetches */
};

struct site {
	uint64_t key;
	struct phi_stack stack;		/* of a static array, its own spot */
	const char *array;		/* the name of a static array, or NULL */
	uint64_t array_size;
	struct samples samples;
	uint64_t blocks, live, peak;
	uint64_t peaks[EPOCHS];
	int epoch;			/* of the last change */
	uint64_t placed;		/* the bytes that it may have in MCDRAM */
};

/* Starts as zeros. */
struct sites {
	struct site **at;
	size_t size;
	void *index;
	struct samples unexplained;
	uint64_t blocks;
	bool had_too_many;
	uint64_t changes;
	int epoch_shift;
};

#define for_each_site(each, sites) \
	for (struct site **next_ = (sites)->at, *each; \
	     next_ < (sites)->at + (sites)->size && (each = *next_); next_++)

/* Adds it if it is new. NULL past MAX_SITES. */
struct site *site_for(struct sites *sites, uint64_t key, const struct phi_stack *stack);
void site_resize(struct sites *sites, struct site *site, int64_t bytes);
void count_sample(struct samples *samples, uint64_t address);

/* Of all that missed L2. NAN where the kernel could not count it. */
struct requests {
	double loads, stores, all;
	double prefetches_placed;	/* set by sites_weigh() */
};

/* Returns the number of samples. */
uint64_t sites_weigh(struct sites *sites, struct requests *requests);
/* Sorts them by misses for each byte, and fills the budget. Returns the most that is used at once. */
uint64_t sites_choose(struct sites *sites, uint64_t budget);

#endif
