/* SPDX-License-Identifier: GPL-2.0 */
/* The results of one interval, row by row. */
#ifndef PHIPMU_STAT_READING_H
#define PHIPMU_STAT_READING_H

#include "common/meter/meter.h"

/* One metric in one box or set of CPUs, or in total. */
struct row {
	int part;		/* or PHI_TOTAL */
	struct phi_amount amount;
};

struct result {
	const struct phi_measurement *run;
	const struct phi_metric *metric;
	bool user_only;
	const struct phi_unit *unit;	/* of its parts; NULL if it has none */
	struct row *rows;		/* the total is the last */
	size_t size;
};

/* Starts as zeros, but for the meter. */
struct reading {
	const struct meter *meter;
	struct result *results;		/* group by group */
	size_t size;
	int rank;			/* or -1 */
	bool keeps_ranks_apart;		/* each has its own output */
	bool is_first, is_last;
	double time;			/* seconds from the start to the interval's end */
	double seconds;
};

#define for_each_result(result, reading)				\
	for (const struct result *result = (reading)->results;		\
	     result < (reading)->results + (reading)->size; result++)

#define for_each_row(row, result)					\
	for (const struct row *row = (result)->rows; row < (result)->rows + (result)->size; row++)

#define for_each_run(run, reading)					\
	for (const struct phi_measurement *run = (reading)->meter->runs;	\
	     run < (reading)->meter->runs + (reading)->meter->groups.size; run++)

/* After each meter_read(). */
void reading_update(struct reading *reading);

static inline const struct row *total_of(const struct result *result)
{
	return &result->rows[result->size - 1];
}

/* Such as "uncore_imc_2", "tile7" or "total". */
void name_part(const struct reading *reading, const struct result *result, const struct row *row,
	       char name[PHI_MAX_NAME]);

static inline double per_second(const struct result *result, const struct row *row)
{
	return phi_per_second(result->metric, &row->amount, result->run->seconds);
}

/* NULL if the group does not depend on the memory mode. */
static inline const char *mode_name(const struct phi_measurement *run)
{
	return phi_memory_mode_names[run->mode];
}

#endif
