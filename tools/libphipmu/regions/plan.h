/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What the regions count: the program's own events, and those of $PHIPMU_GROUP. */
#ifndef PHIPMU_REGIONS_PLAN_H
#define PHIPMU_REGIONS_PLAN_H

#include "../event-list.h"
#include "chip.h"

/*
 * A row has a count for each of the threads' events, and after those one for each of
 * the whole chip's. Its number there is the event's column.
 */
struct phi_plan {
	struct phi_event_list events;
	int shown;			/* the first of those, which the program sees */
	struct phi_chip_counters chip;

	struct phi_groups groups;
	enum phi_memory_mode mode;
	int *columns[PHI_MAX_GROUPS];	/* of each group's events; -1 if it is not counted */
	char left_out[PHI_MAX_HINT];	/* why not, or "" */
};

static inline int phi_plan_columns(const struct phi_plan *plan)
{
	return plan->events.size + plan->chip.size;
}

/* Either text may be NULL. Also after an error, the caller frees the plan. */
int phi_plan_make(struct phi_plan *plan, const char *events, const char *groups);
void phi_plan_free(struct phi_plan *plan);

#endif
