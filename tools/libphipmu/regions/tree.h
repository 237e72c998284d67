/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The regions of a running thread. Only that thread writes them, and it takes
 * all their memory at once, so that it need not allocate or lock later.
 */
#ifndef PHIPMU_REGIONS_TREE_H
#define PHIPMU_REGIONS_TREE_H

#include <stdbool.h>

#include "../phipmu.h"
#include "rows.h"

#define PHI_REGION_BUCKETS	1024

struct phi_tally {
	struct phipmu_count at_begin;
	uint64_t count, lost_ticks;
};

struct phi_region {
	struct phi_region *parent, *first_child, *last_child, *next;
	struct phi_region *begun_next;	/* after this one, the last time; a likely guess */
	const char *literal;		/* where its name is, if that text can never change */
	struct phi_window *window;
	uint64_t began;
	struct phi_row row;		/* without its counts */
	uint16_t next_in_bucket;
	bool is_running;		/* for LIKWID's markers, which do not nest */
	char name[PHIPMU_MAX_NAME + 1];
	struct phi_tally tallies[];	/* one for each column */
};

/* One block for free(). */
struct phi_tree {
	struct phi_region *root;	/* has no name and no counts */
	struct phi_region *unused;
	int size;
	int columns;
	uint16_t buckets[PHI_REGION_BUCKETS];	/* the number of a region, from 1 */
};

struct phi_tree *phi_tree_new(int columns);

/* NULL if @parent has no such child. The time does not depend on how many it has. */
struct phi_region *phi_tree_find(const struct phi_tree *tree, const struct phi_region *parent,
				 const char *name);
/* NULL if the tree is full. */
struct phi_region *phi_tree_add(struct phi_tree *tree, struct phi_region *parent, const char *name);

/* A copy that is no larger than it must be. The tree's thread may go on meanwhile. */
struct phi_rows *phi_tree_rows(const struct phi_tree *tree);

/* Adds what lies between tally->at_begin and @now, which took @ticks. */
void phi_tally_add(struct phi_tally *tally, const struct phipmu_count *now, uint64_t ticks);

static inline uint64_t phi_hash_name(const void *owner, const char *name)
{
	const uint64_t fnv_prime = 0x100000001b3ULL;
	uint64_t hash = (uintptr_t)owner * fnv_prime;

	for (; *name; name++)
		hash = (hash ^ (unsigned char)*name) * fnv_prime;
	return hash ^ hash >> 32;
}

#endif
