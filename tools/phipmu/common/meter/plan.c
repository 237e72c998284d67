// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/machine.h"
#include "plan.h"

/* Threads times CPUs. Each takes a descriptor for every event. */
#define MAX_PLACES	100000
#define KNL_CYCLES	0x003c

static void add_counter(struct meter_event *counted, struct counter counter)
{
	struct phi_counts *counts = &counted->counts;

	counter.fd = -1;
	*APPEND(counted->counters, counted->size) = counter;
	if (counter.part < 0)
		return;
	if (!counts->parts)
		counts->parts = allocate(is_core_event(counted) ? PHI_MAX_CPUS : PHI_MAX_BOXES,
					 sizeof(*counts->parts));
	counts->parts[counter.part].exists = true;
	if (counter.part >= counts->part_count)
		counts->part_count = counter.part + 1;
}

static void forget(struct meter *meter, struct meter_event *counted)
{
	for_each_counter(counter, counted)
		counter_close(counter);
	counted->size = 0;
	counted->is_left_out = true;
	for (struct phi_measurement *run = meter->runs; run < meter->runs + meter->groups.size; run++) {
		for (int i = 0; i < run->group->event_count; i++)
			run->counts[i] = run->counts[i] == &counted->counts ? NULL : run->counts[i];
	}
}

void meter_leave_out(struct meter *meter, struct meter_event *counted)
{
	static bool told[PHI_CAUSES];
	enum phi_cause cause = phi_last_error()->cause;
	const char *remedy = cause == PHI_E_NOT_PERMITTED && counted->size && counted->counters->pid < 0 ?
			     ". Counting the whole machine needs root, or a level of 0" : "";

	if (!counted->is_optional)
		die("%s%s", phipmu_error(), remedy);
	/* Many machines lack one sensor or another. */
	if (!told[cause] && cause != PHI_E_NO_SENSOR)
		notice("some metrics are left out: %s%s", phipmu_error(), remedy);
	told[cause] = true;
	forget(meter, counted);
}

static void plan_boxes(struct meter *meter, struct meter_event *counted)
{
	struct phi_box boxes[PHI_MAX_BOXES];
	int count = phi_event_boxes(event_of(counted), boxes);

	if (!count && phi_no_boxes(event_of(counted)))
		meter_leave_out(meter, counted);
	for (int i = 0; i < count; i++)
		add_counter(counted, (struct counter) {
			.part = boxes[i].number, .type = boxes[i].type, .pid = -1, .cpu = boxes[i].cpu,
		});
	meter->follows_cpus |= count;
}

/* With a @cpu of -1 the counters follow the threads. */
static void plan_on_cpu(struct meter *meter, int cpu, uint64_t since)
{
	const struct scope *scope = &meter->scope;
	int part = cpu < 0 ? -1 : scope_part_of(scope, cpu);

	for_each_event(counted, meter) {
		if (!is_core_event(counted) || counted->is_left_out)
			continue;
		for (size_t i = 0; i < (scope->thread_count ?: 1); i++)
			add_counter(counted, (struct counter) {
				.part = part, .type = event_of(counted)->type, .cpu = cpu,
				.pid = scope->thread_count ? scope->threads[i] : -1, .seen_at = since,
			});
		if (counted->size > MAX_PLACES)
			die("%zu threads on each CPU are more than the %d counters that an event can have; use -a",
			    scope->thread_count, MAX_PLACES);
	}
}

void meter_plan_cpus(struct meter *meter, uint64_t since)
{
	const struct scope *scope = &meter->scope;

	for (int cpu = 0; scope_is_by_cpu(scope) && cpu < PHI_MAX_CPUS; cpu++) {
		if (!meter->hotplug.was_online[cpu] || meter->planned_cpus[cpu] ||
		    (scope->has_cpu_list && !scope->cpus[cpu]))
			continue;
		meter->planned_cpus[cpu] = true;
		/* A counter reaches only the threads that are started after it. */
		if (since && scope->thread_count)
			meter->lost_a_cpu = true;
		else
			plan_on_cpu(meter, cpu, since);
	}
}

static bool is_cycles(const struct phi_event *event)
{
	return event->config[0] == (event->type == PERF_TYPE_RAW ? KNL_CYCLES : PERF_COUNT_HW_CPU_CYCLES) &&
	       !event->unit->boxes;
}

/*
 * The watchdog has one of the card's two counters, or the fixed one for cycles, and a team
 * that needs it would wait for ever. Braces are the user's own wish.
 */
static bool may_join_team(const struct phi_group *group, const struct phi_group_event *member)
{
	return !member->sensor && !group->events[member->team].sensor &&
	       (group->has_free_names || (group->chip == PHI_KNL && !is_cycles(&member->event)) ||
		!machine_has_watchdog());
}

static bool is_alone(const struct phi_group *group, const struct phi_group_event *event)
{
	for (int i = 0; i < group->event_count; i++) {
		const struct phi_group_event *other = &group->events[i];

		if ((other != event && other->team == event->team) ||
		    (!other->sensor && phi_watches_counter_0(&other->event)))
			return false;
	}
	return true;
}

/* Among the first @earlier of the meter's. */
static struct meter_event *find_shared(struct meter *meter, size_t earlier,
				       const struct phi_group_event *wanted)
{
	for (struct meter_event *counted = meter->events; counted < meter->events + earlier; counted++) {
		if (counted->is_alone && phi_count_the_same(counted->definition, wanted))
			return counted;
	}
	return NULL;
}

static struct meter_event *add_event(struct meter *meter, const struct phi_group_event *wanted)
{
	struct meter_event *counted = &meter->events[meter->size];

	*counted = (struct meter_event) {
		.definition = wanted, .team = meter->size++, .is_optional = true,
	};
	if (!wanted->sensor && phi_offcore_matches_nothing(&wanted->event))
		notice("warning: %s", phipmu_error());
	return counted;
}

/* The watcher brings its whole team along. */
static void join_the_watched(struct meter *meter, struct meter_event *first,
			     struct meter_event *watcher)
{
	struct meter_event *watched = watcher;
	int team = watcher->team;

	do {
		if (watched == first && phi_find_watched(event_of(watcher), NULL, 0))
			usage_error("%s", phipmu_error());
		watched--;
	} while (watched->definition->sensor ||
		 phi_find_watched(event_of(watcher), event_of(watched), 1) < 0);
	for_each_event(counted, meter) {
		if (counted->team == team)
			counted->team = watched->team;
	}
}

/* A group of ours that has core events still says something without a privilege. */
static bool can_do_without(const struct meter *meter, const struct phi_group *group,
			   const struct phi_group_event *event)
{
	bool is_typed = !strcmp(group->name, "events"), has_core_event = false;

	for (int i = 0; i < group->event_count; i++)
		has_core_event |= !phi_counts_whole_chip(&group->events[i]);
	return phi_counts_whole_chip(event) && !is_typed &&
	       (has_core_event || event->sensor || meter->may_count_less);
}

static void add_group(struct meter *meter, struct phi_measurement *run)
{
	const struct phi_group *group = run->group;
	struct meter_event **leaders = allocate(group->event_count, sizeof(*leaders));
	size_t earlier = meter->size;

	for (int i = 0; i < group->event_count; i++) {
		const struct phi_group_event *wanted = &group->events[i];
		bool alone = is_alone(group, wanted);
		struct meter_event *counted;

		if (!phi_group_needs(group, i, meter->mode))
			continue;
		counted = (alone ? find_shared(meter, earlier, wanted) : NULL) ?: add_event(meter, wanted);
		counted->is_alone = alone;
		counted->is_optional &= can_do_without(meter, group, wanted);
		run->counts[i] = &counted->counts;
		if (!leaders[wanted->team])
			leaders[wanted->team] = counted;
		else if (may_join_team(group, wanted))
			counted->team = leaders[wanted->team]->team;
		if (!wanted->sensor && phi_watches_counter_0(&wanted->event))
			join_the_watched(meter, meter->events + earlier, counted);
	}
	meter->needs_clock |= phi_group_needs_clock(group);
	free(leaders);
}

static bool share_a_box(const struct meter_event *one, const struct meter_event *other)
{
	const struct phi_event *a = event_of(one), *b = event_of(other);

	return a->unit == b->unit && (a->box == b->box || a->box == PHI_ALL_BOXES || b->box == PHI_ALL_BOXES);
}

static void warn_of_mixed_teams(struct meter *meter)
{
	for_each_event(counted, meter) {
		const struct meter_event *first = &meter->events[counted->team];

		if (first != counted && !share_a_box(first, counted))
			notice("warning: %s and %s are on different PMUs, which take their turns apart",
			       first->definition->text, counted->definition->text);
	}
}

/* A thread's event on one CPU is "enabled" also while it runs on another, and this tells how long. */
static void add_presence(struct meter *meter)
{
	static struct phi_group_event clock = { .id = "presence", .text = "task-clock:u" };

	if (phi_event_parse(meter->groups.at[0]->chip, clock.text, &clock.event))
		die("%s", phipmu_error());
	meter->presence = add_event(meter, &clock);
	meter->presence->is_optional = false;
}

/* One rank of a node counts what all of them would see alike. */
static bool is_for_another_rank(const struct meter *meter, const struct meter_event *counted)
{
	return !phi_rank_leads_node() &&
	       (!is_core_event(counted) || (!meter->scope.thread_count && !meter->scope.has_cpu_list));
}

void meter_plan(struct meter *meter)
{
	size_t most = 1;

	for (int i = 0; i < meter->groups.size; i++) {
		const struct phi_group *group = meter->groups.at[i];

		meter->runs[i] = (struct phi_measurement) {
			group, phi_group_depends_on_mode(group) ? meter->mode : PHI_MEMORY_UNKNOWN,
			.counts = allocate(group->event_count, sizeof(*meter->runs->counts)),
		};
		most += group->event_count;
	}
	meter->events = allocate(most, sizeof(*meter->events));
	if (meter->scope.thread_count && scope_is_by_cpu(&meter->scope))
		add_presence(meter);
	for (int i = 0; i < meter->groups.size; i++)
		add_group(meter, &meter->runs[i]);

	for_each_event(counted, meter) {
		if (is_for_another_rank(meter, counted))
			forget(meter, counted);
		else if (is_core_event(counted))
			meter->follows_cpus |= scope_is_by_cpu(&meter->scope);
		else if (!counted->definition->sensor)
			plan_boxes(meter, counted);
	}
	if (meter->follows_cpus)
		hotplug_look(&meter->hotplug);
	if (scope_is_by_cpu(&meter->scope))
		meter_plan_cpus(meter, 0);
	else
		plan_on_cpu(meter, -1, 0);
	warn_of_mixed_teams(meter);
}
