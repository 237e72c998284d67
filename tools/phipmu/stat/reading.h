/* SPDX-License-Identifier: GPL-2.0 */
/* The results of one interval, row by row. */
#ifndef PHIPMU_STAT_READING_H
#define PHIPMU_STAT_READING_H

#include "meter.h"

struct reading {
	const struct meter *meter;
	struct phi_result results[PHI_GROUP_METRICS];
	size_t size;
	bool is_first, is_last;
	double time;		/* seconds from the start to the interval's end */
	double seconds;
};

/* One metric in one box, or in total. */
struct row {
	const struct phi_metric *metric;
	const char *name;		/* from name=, or NULL */
	char box[PHI_MAX_NAME];
	const char *unit;
	double value, per_second;	/* NAN where there is none */
	double counted;
	bool scaled, user_only;
};

/* After the boxes' numbers comes the total. */
#define TOTAL PHI_MAX_BOXES

/* By quantity. */
extern const char *const unit_names[];

/* False if the metric has no value in that box. */
bool get_row(const struct reading *reading, const struct phi_result *result, int box,
	     struct row *row);
void visit_rows(const struct reading *reading, void *data,
		void (*visit)(const struct reading *, const struct row *, void *));

/* NULL if the group does not depend on the memory mode. */
const char *mode_name(const struct reading *reading);

#endif
