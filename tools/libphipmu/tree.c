// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdlib.h>
#include <string.h>

#include "tree.h"

static size_t region_size(int events)
{
	return sizeof(struct phi_region) + events * (sizeof(struct phipmu_count) + sizeof(uint64_t));
}

static struct phi_region *region_after(struct phi_region *region, int events)
{
	return (void *)((char *)region + region_size(events));
}

/* Not calloc(), which may touch every page; most threads use only the first. */
struct phi_tree *phi_tree_new(int events)
{
	struct phi_tree *tree = malloc(sizeof(*tree) + (1 + PHI_MAX_REGIONS) * region_size(events));

	if (!tree)
		return NULL;
	*tree = (struct phi_tree) { .root = (void *)(tree + 1), .events = events };
	memset(tree->root, 0, region_size(events));
	tree->root->row.depth = -1;
	tree->unused = region_after(tree->root, events);
	return tree;
}

struct phi_region *phi_tree_add(struct phi_tree *tree, struct phi_region *parent,
				struct phi_region **link, const char *name)
{
	struct phi_region *region = tree->unused;

	if (tree->size == PHI_MAX_REGIONS)
		return NULL;
	memset(region, 0, region_size(tree->events));
	region->parent = parent;
	region->row.name = memcpy(region->name, name, strlen(name));
	region->row.depth = parent->row.depth + 1;
	region->row.counts = (uint64_t *)(region->at_begin + tree->events);
	tree->size++;
	__atomic_store_n(link, region, __ATOMIC_RELAXED);
	/* Last: another thread takes the regions before this place as whole and linked. */
	__atomic_store_n(&tree->unused, region_after(region, tree->events), __ATOMIC_RELEASE);
	return region;
}

static const struct phi_region *follow(struct phi_region *const *link, const struct phi_region *end)
{
	const struct phi_region *region = __atomic_load_n(link, __ATOMIC_RELAXED);

	return region && region < end ? region : NULL;
}

/* Outer before inner, among the regions that lie before @end. */
static const struct phi_region *next_region(const struct phi_region *at,
					    const struct phi_region *end)
{
	const struct phi_region *next = follow(&at->first_child, end);

	for (; !next && at; at = at->parent)
		next = follow(&at->next, end);
	return next;
}

struct phi_rows *phi_tree_rows(const struct phi_tree *tree)
{
	const struct phi_region *end = __atomic_load_n(&tree->unused, __ATOMIC_ACQUIRE), *at;
	size_t size = 0, text_size = 0;
	struct phi_rows *rows;
	char *text;

	for (at = next_region(tree->root, end); at; at = next_region(at, end)) {
		size++;
		text_size += strlen(at->name) + 1;
	}
	rows = phi_rows_new(size, tree->events, text_size, &text);
	if (!rows)
		return NULL;
	for (at = next_region(tree->root, end); at; at = next_region(at, end)) {
		struct phi_row row = at->row;

		row.name = text;
		text = stpcpy(text, at->name) + 1;
		phi_rows_add(rows, &row, tree->events);
	}
	return rows;
}
