/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The regions with their times, counts and metrics. */
#ifndef PHIPMU_REGIONS_RESULTS_H
#define PHIPMU_REGIONS_RESULTS_H

#include "plan.h"

/* One line of a region: a count, or a metric. */
struct phi_result {
	const char *group, *name;
	const struct phi_metric *metric;	/* for its quantity and kind */
	struct phi_amount amount;
	bool user_only;
};

struct phi_results {
	const struct phi_plan *plan;
	double hertz;
	char *path;				/* the names of the regions around it, and its own */
	size_t *path_lengths;

	/* Of the last row. */
	const struct phi_row *row;
	int thread;				/* 0 for the sum */
	double seconds;
	struct phi_result *at;
	int size;

	struct phi_counts *counts;		/* by column */
	const struct phi_counts **of_group;
};

/* Also after an error, the caller frees them. */
int phi_results_init(struct phi_results *results, const struct phi_plan *plan);
void phi_results_free(struct phi_results *results);

/* A thread's rows have to come in their order. */
void phi_results_of(struct phi_results *results, const struct phi_row *row, int thread);

#endif
