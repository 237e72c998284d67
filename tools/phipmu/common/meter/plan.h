/* SPDX-License-Identifier: GPL-2.0 */
/* Which counters some groups need, and which of their events belong together. */
#ifndef PHIPMU_COMMON_METER_PLAN_H
#define PHIPMU_COMMON_METER_PLAN_H

#include "counter.h"
#include "hotplug.h"
#include "metrics/metrics.h"
#include "scope.h"

/* A sensor in the present interval. */
struct gauge {
	struct phi_sensor sensor;
	uint64_t last, sum, samples;
};

struct meter_event {
	const struct phi_group_event *definition;
	struct counter *counters;	/* all core events have theirs in the same order */
	size_t size;
	struct gauge gauge;
	struct phi_counts counts;
	int team;			/* the same for events that are to be counted together */
	bool is_alone;			/* in its team; then several groups can share it */
	bool is_optional;		/* its groups can do without it */
	bool is_left_out;
};

struct meter {
	/* What the caller sets. */
	struct phi_groups groups;
	enum phi_memory_mode mode;
	struct scope scope;
	bool may_count_less;		/* any event of the whole chip is optional */

	struct phi_measurement runs[PHI_MAX_GROUPS];
	struct meter_event *events;
	size_t size;
	/* The time of threads on each CPU, if they are counted by CPU. It is the first event. */
	struct meter_event *presence;
	bool user_only;			/* counting the kernel was not permitted */
	bool follows_cpus;		/* some counter is bound to one */
	bool has_gauges;		/* which are to be read several times a second */
	bool needs_clock;
	struct hotplug hotplug;
	bool planned_cpus[PHI_MAX_CPUS];
	bool lost_a_cpu;		/* the threads may run on one that came too late */
	uint64_t read_at;		/* by monotonic_ns() */
	bool took_turns, missed_time;	/* in the last interval */
};

#define for_each_event(counted, meter)					\
	for (struct meter_event *counted = (meter)->events;		\
	     counted < (meter)->events + (meter)->size; counted++)

#define for_each_counter(each, counted)					\
	for (struct counter *each = (counted)->counters;		\
	     each < (counted)->counters + (counted)->size; each++)

static inline const struct phi_event *event_of(const struct meter_event *counted)
{
	return &counted->definition->event;
}

static inline bool is_core_event(const struct meter_event *counted)
{
	return !phi_counts_whole_chip(counted->definition);
}

/* Works out the counters from sysfs. It dies on an error. */
void meter_plan(struct meter *meter);
/* Adds those of CPUs that are new, as having counted nothing @since that time. */
void meter_plan_cpus(struct meter *meter, uint64_t since);

/* For an event that cannot be counted, with the last error. Dies unless it is optional. */
void meter_leave_out(struct meter *meter, struct meter_event *counted);

#endif
