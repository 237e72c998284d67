/* SPDX-License-Identifier: GPL-2.0 */
/* Which counters a group needs, and which of its events belong together. */
#ifndef PHIPMU_STAT_PLAN_H
#define PHIPMU_STAT_PLAN_H

#include "counter.h"
#include "hotplug.h"
#include "metrics/metrics.h"

struct meter_event {
	const struct phi_group_event *definition;
	struct phi_event event;
	struct counter *counters;	/* all core events have theirs in the same order */
	size_t size;
	struct phi_measured_event *measured;
	int team;			/* the same for events that are to be counted together */
	bool user_only;
};

struct meter {
	struct phi_measurement run;
	const struct phi_list *typed;	/* the events of -e; NULL with -g */
	bool whole_machine;
	pid_t pid;			/* of the command, which has yet to exec when the meter opens */
	bool user_only;			/* counting the kernel was not permitted */
	bool follows_cpus;		/* some counter is bound to one */
	struct hotplug hotplug;
	bool took_turns, missed_time;	/* in the last interval */
	struct meter_event events[PHI_GROUP_EVENTS];	/* as many as the run has */
};

#define for_each_event(counted, meter)					\
	for (struct meter_event *counted = (meter)->events;		\
	     counted < (meter)->events + (meter)->run.size; counted++)

#define for_each_counter(each, counted)					\
	for (struct counter *each = (counted)->counters;		\
	     each < (counted)->counters + (counted)->size; each++)

/* Works out the counters from sysfs, and returns their number. It dies on an error. */
size_t meter_plan(struct meter *meter);
/* Adds those of CPUs that are new, as having counted nothing @since that time. */
void meter_plan_cpus(struct meter *meter, uint64_t since);

#endif
