// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The counts of the program's own events, row by row. */
#include <errno.h>
#include <stdlib.h>

#include "threads.h"

static uint64_t user_only_events(const struct phi_plan *plan)
{
	uint64_t bits = 0;

	for (int i = 0; i < plan->shown; i++)
		bits |= phi_counts_user_only(&plan->events.attrs[i]) ? BIT_ULL(i) : 0;
	return bits;
}

static uint64_t multiplexed_events(const struct phi_plan *plan, const struct phi_row *row)
{
	uint64_t bits = 0;

	for (int i = 0; i < plan->shown; i++)
		bits |= row->counts[phi_plan_columns(plan) + i] ? BIT_ULL(i) : 0;
	return bits;
}

int phipmu_regions_visit(int (*visit)(const struct phipmu_region *region, void *data), void *data)
{
	const struct phi_plan *plan = &phi_regions.plan;
	struct phipmu_region region = { .size = plan->shown, .events = plan->events.names };
	struct phi_rows *sum;
	int result;

	if (!visit)
		return phi_null_argument("visit");
	if (!phi_regions.is_open)
		return phi_fail(EINVAL, PHI_E_REGIONS_NOT_OPEN);
	region.user_only = user_only_events(plan);

	phi_lock_regions();
	sum = phi_collect();
	result = sum ? 0 : -ENOMEM;
	for (const struct phi_rows *rows = sum; !result && rows; rows = rows->next) {
		for (int i = 0; !result && i < rows->size; i++) {
			region.name = rows->at[i].name;
			region.depth = rows->at[i].depth;
			region.thread = rows->thread;
			region.calls = rows->at[i].calls;
			region.counts = rows->at[i].counts;
			region.multiplexed = multiplexed_events(plan, &rows->at[i]);
			result = visit(&region, data);
		}
	}
	phi_unlock_regions();
	free(sum);
	return result;
}
