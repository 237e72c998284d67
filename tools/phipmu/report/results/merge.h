/* SPDX-License-Identifier: GPL-2.0 */
/* The totals of many ranks, in memory that does not grow with their number. */
#ifndef PHIPMU_REPORT_RESULTS_MERGE_H
#define PHIPMU_REPORT_RESULTS_MERGE_H

#include <string.h>

#include "common/formats/results-file.h"

/* Who has the least or the most. */
struct extreme {
	double value;
	int rank;
	char *host, *file;
};

struct spread_figure {
	struct figure_name name;
	const struct phi_quantity *quantity;
	enum phi_kind kind;
	bool is_scaled;
	size_t ranks;			/* that counted it */
	double sum, per_second;
	double mean, squares;		/* of the deviations from that mean */
	struct extreme least, most;
};

/* Starts as zeros. */
struct merge {
	struct spread_figure **at;
	size_t size;
	void *index;
};

void merge_file(struct merge *merge, const char *path);
const struct spread_figure *merge_find(const struct merge *merge, const struct figure_name *name);

static inline bool is_seconds(const struct spread_figure *figure)
{
	return !*figure->name.group && !strcmp(figure->name.metric, SECONDS_METRIC);
}

static inline int decimals_of(const struct spread_figure *figure)
{
	return figure->quantity->is_whole ? 0 : is_seconds(figure) ? 6 : 4;
}

#endif
