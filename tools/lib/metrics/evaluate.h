/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The value of a metric, in one box or set of CPUs, or in total. */
#ifndef PHI_METRICS_EVALUATE_H
#define PHI_METRICS_EVALUATE_H

#include "group.h"

#define PHI_TOTAL (-1)

struct phi_amount {
	double value;		/* scaled up to the whole time. NAN if there is none */
	double counted;		/* the part of the time; 0 if it was not counted */
	bool exists;		/* of a part: there is such a box, or such CPUs */
};

/* What one event has counted. */
struct phi_counts {
	struct phi_amount total;
	struct phi_amount *parts;	/* by the number of the box, CPU, core, tile or node */
	int part_count;
	bool user_only;
};

struct phi_measurement {
	const struct phi_group *group;
	enum phi_memory_mode mode;
	double seconds, hertz;
	/* By the group's events. NULL for one that was left out, as another rank's is. */
	const struct phi_counts **counts;
};

/* False if it is for another memory mode, or one of its events was left out. */
bool phi_has_metric(const struct phi_measurement *run, const struct phi_metric *metric);
bool phi_is_user_only(const struct phi_measurement *run, const struct phi_metric *metric);

/* Those of the event that decides which parts the metric has, or NULL if it has none. */
const struct phi_counts *phi_parts_of(const struct phi_measurement *run,
				      const struct phi_metric *metric);

/* It is counted no better than the worst of its events. */
struct phi_amount phi_evaluate(const struct phi_measurement *run, const struct phi_metric *metric,
			       int part);

bool phi_group_needs_clock(const struct phi_group *group);

#endif
