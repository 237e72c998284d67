/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The regions of a running thread. Only that thread writes them, and it takes
 * all their memory at once, so that it need not allocate or lock later.
 */
#ifndef PHIPMU_TREE_H
#define PHIPMU_TREE_H

#include "phipmu.h"
#include "rows.h"

#define PHI_MAX_REGION_NAME 127

struct phi_region {
	struct phi_region *parent, *first_child, *next;
	struct phi_row row;
	char name[PHI_MAX_REGION_NAME + 1];
	struct phipmu_count at_begin[];	/* one for each event; the row's counts follow */
};

/* One block for free(). */
struct phi_tree {
	struct phi_region *root;	/* has no name and no counts */
	struct phi_region *unused;
	int size;
	int events;
};

struct phi_tree *phi_tree_new(int events);

/* Makes a region, and puts it at @link, the end of @parent's children. NULL if the tree is full. */
struct phi_region *phi_tree_add(struct phi_tree *tree, struct phi_region *parent,
				struct phi_region **link, const char *name);

/* A copy that is no larger than it must be. The tree's thread may go on meanwhile. */
struct phi_rows *phi_tree_rows(const struct phi_tree *tree);

#endif
