/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Regions at rest: what a thread leaves behind, and what is added up and reported. */
#ifndef PHIPMU_ROWS_H
#define PHIPMU_ROWS_H

#include <stddef.h>
#include <stdint.h>

/* For each thread, and so also the most that regions can nest. */
#define PHI_MAX_REGIONS 1024

struct phi_row {
	const char *name;
	int depth;
	uint64_t calls;
	uint64_t multiplexed;
	uint64_t *counts;
};

/* One block for free(). A region comes before those inside it. */
struct phi_rows {
	struct phi_rows *next;
	int thread;
	int size;
	struct phi_row at[];
};

/* Empty, with room for @capacity rows, and for @text_size bytes at *@text if that is wanted. */
struct phi_rows *phi_rows_new(size_t capacity, int events, size_t text_size, char **text);

/* Copies the row's counts, and borrows its name. */
void phi_rows_add(struct phi_rows *rows, const struct phi_row *row, int events);

#endif
