// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdlib.h>
#include <string.h>

#include "tree.h"

static size_t region_size(int columns)
{
	return sizeof(struct phi_region) + columns * sizeof(struct phi_tally);
}

/* The root has the number 0. */
static struct phi_region *region_at(const struct phi_tree *tree, int number)
{
	return (void *)((char *)tree->root + number * region_size(tree->columns));
}

/* Not calloc(), which may touch every page; most threads use only the first. */
struct phi_tree *phi_tree_new(int columns)
{
	struct phi_tree *tree = malloc(sizeof(*tree) + (1 + PHI_MAX_REGIONS) * region_size(columns));

	if (!tree)
		return NULL;
	*tree = (struct phi_tree) { .root = (void *)(tree + 1), .columns = columns };
	memset(tree->root, 0, region_size(columns));
	tree->root->row.depth = -1;
	tree->root->begun_next = tree->root;
	tree->unused = region_at(tree, 1);
	return tree;
}

struct phi_region *phi_tree_find(const struct phi_tree *tree, const struct phi_region *parent,
				 const char *name)
{
	int number = tree->buckets[phi_hash_name(parent, name) % PHI_REGION_BUCKETS];

	while (number) {
		struct phi_region *region = region_at(tree, number);

		if (region->parent == parent && !strcmp(region->name, name))
			return region;
		number = region->next_in_bucket;
	}
	return NULL;
}

struct phi_region *phi_tree_add(struct phi_tree *tree, struct phi_region *parent, const char *name)
{
	uint16_t *bucket = &tree->buckets[phi_hash_name(parent, name) % PHI_REGION_BUCKETS];
	struct phi_region *region = tree->unused;

	if (tree->size == PHI_MAX_REGIONS)
		return NULL;
	memset(region, 0, region_size(tree->columns));
	region->parent = parent;
	region->begun_next = tree->root;
	region->row.name = memcpy(region->name, name, strlen(name));
	region->row.depth = parent->row.depth + 1;
	region->row.threads = 1;
	region->next_in_bucket = *bucket;
	*bucket = ++tree->size;
	__atomic_store_n(parent->last_child ? &parent->last_child->next : &parent->first_child, region,
			 __ATOMIC_RELAXED);
	parent->last_child = region;
	/* Last: another thread takes the regions before this place as whole and linked. */
	__atomic_store_n(&tree->unused, region_at(tree, tree->size + 1), __ATOMIC_RELEASE);
	return region;
}

void phi_tally_add(struct phi_tally *tally, const struct phipmu_count *now, uint64_t ticks)
{
	uint64_t enabled = now->time_enabled - tally->at_begin.time_enabled;
	uint64_t running = now->time_running - tally->at_begin.time_running;

	tally->count += now->value - tally->at_begin.value;
	if (running < enabled)
		tally->lost_ticks += ticks - (uint64_t)((double)running / enabled * ticks) ?: 1;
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
	rows = phi_rows_new(size, tree->columns, text_size, &text);
	if (!rows)
		return NULL;
	for (at = next_region(tree->root, end); at; at = next_region(at, end)) {
		struct phi_row row = at->row;
		uint64_t *counts;

		row.name = text;
		row.longest = row.ticks;
		text = stpcpy(text, at->name) + 1;
		counts = phi_rows_add(rows, &row);
		for (int i = 0; i < tree->columns; i++) {
			counts[i] = at->tallies[i].count;
			counts[tree->columns + i] = at->tallies[i].lost_ticks;
		}
	}
	return rows;
}
