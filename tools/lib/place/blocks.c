// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <search.h>
#include <stdlib.h>

#include "place.h"

/* Two that overlap are equal. */
static int compare_ranges(const void *first, const void *second)
{
	const struct phi_block *a = first, *b = second;

	return (a->start >= b->end) - (a->end <= b->start);
}

static struct phi_block *any_within(const struct phi_blocks *blocks, uint64_t start, uint64_t end)
{
	struct phi_block range = { .start = start, .end = end };
	struct phi_block **found = start < end ? tfind(&range, &blocks->root, compare_ranges) : NULL;

	return found ? *found : NULL;
}

struct phi_block *phi_block_at(const struct phi_blocks *blocks, uint64_t address)
{
	return any_within(blocks, address, address + 1);
}

bool phi_blocks_add(struct phi_blocks *blocks, const struct phi_block *block)
{
	struct phi_block *copy = malloc(sizeof(*copy));

	if (copy)
		*copy = *block;
	if (!copy || !tsearch(copy, &blocks->root, compare_ranges)) {
		free(copy);
		return false;
	}
	blocks->size++;
	return true;
}

void phi_blocks_cut(struct phi_blocks *blocks, uint64_t start, uint64_t end,
		    void (*gone)(const struct phi_block *piece))
{
	for (struct phi_block *block; (block = any_within(blocks, start, end));) {
		struct phi_block piece = *block, before = *block, after = *block;

		tdelete(block, &blocks->root, compare_ranges);
		free(block);
		blocks->size--;
		before.end = piece.start = piece.start > start ? piece.start : start;
		after.start = piece.end = piece.end < end ? piece.end : end;
		/* Without memory for it, a rest is forgotten. */
		if (before.start < before.end)
			phi_blocks_add(blocks, &before);
		if (after.start < after.end)
			phi_blocks_add(blocks, &after);
		gone(&piece);
	}
}
