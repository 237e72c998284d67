/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Regions at rest: what a thread leaves behind, and what is added up and reported. */
#ifndef PHIPMU_REGIONS_ROWS_H
#define PHIPMU_REGIONS_ROWS_H

#include <stddef.h>
#include <stdint.h>

/* For each thread, and so also the most that regions can nest. */
#define PHI_MAX_REGIONS 1024

/* Times are in the ticks of phi_ticks(). */
struct phi_row {
	const char *name;
	int depth;
	int threads;
	uint64_t calls;
	uint64_t ticks;
	uint64_t longest;	/* the ticks of the thread that has the most */
	uint64_t window_ticks;	/* in which the whole chip was counted */
	/* A count for each column, and then for each the ticks in which it was not counted. */
	uint64_t *counts;
};

/* One block for free(). A region comes before those inside it. */
struct phi_rows {
	struct phi_rows *next;
	int thread;
	int size;
	struct phi_row at[];
};

static inline int phi_row_width(int columns)
{
	return 2 * columns;
}

/* Empty, with room for @capacity rows, and for @text_size bytes at *@text if that is wanted. */
struct phi_rows *phi_rows_new(size_t capacity, int columns, size_t text_size, char **text);

/* Borrows the row's name. Returns where its counts are to go. */
uint64_t *phi_rows_add(struct phi_rows *rows, const struct phi_row *row);

#endif
