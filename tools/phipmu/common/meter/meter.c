// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <string.h>

#include "common/cli.h"
#include "common/machine.h"
#include "gauge.h"
#include "meter.h"
#include "open.h"

/* For where the kernel does not tell of a CPU that comes online. */
#define LOOK_AT_CPUS_NS		NSEC_PER_SEC
/* For sensors, and for the end of a process that is not our child. */
#define LOOK_OFTEN_NS		(100 * NSEC_PER_MSEC)

void meter_add_groups(struct meter *meter, const char *typed)
{
	if (!phi_groups_add(&meter->groups, machine_processor()->chip, typed))
		return;
	if (phi_last_error()->cause == PHI_E_NOT_A_PHI)
		die("%s", phipmu_error());
	usage_error("%s", phipmu_error());
}

void meter_open(struct meter *meter)
{
	meter->hotplug.fd = -1;
	if (meter->follows_cpus)
		hotplug_listen(&meter->hotplug);
	/* Not in the first interval, which it would lengthen. */
	if (meter->needs_clock)
		phi_ticks_per_second();
	open_counters(meter);
	open_gauges(meter);
	meter_read(meter);
}

static void collect_counters(struct meter *meter, bool after_hotplug)
{
	for_each_event(counted, meter) {
		bool is_core = is_core_event(counted);

		for_each_counter(counter, counted) {
			const struct counter *leader = leader_of(meter, counted, counter);

			if (counter->fd >= 0 ||
			    (counter->pid < 0 && (!is_core || meter->hotplug.was_online[counter->cpu])))
				counter_collect(counter, leader, after_hotplug && !is_core);
			if (leader && leader->fd < 0)
				counter_close(counter);
		}
	}
}

/* Whether a CPU has come or gone. One that was offline all the while has had nothing to miss. */
static bool look_at_cpus(struct meter *meter)
{
	uint64_t last_look = meter->hotplug.looked_at;
	bool changed = meter->follows_cpus && hotplug_look(&meter->hotplug);

	if (changed)
		meter_plan_cpus(meter, last_look);
	for_each_event(counted, meter) {
		for_each_counter(counter, counted) {
			if (counter->fd < 0 && counter->pid < 0 && is_core_event(counted) &&
			    !meter->hotplug.was_online[counter->cpu])
				counter->seen_at = meter->hotplug.looked_at;
		}
	}
	/* At once, since reading all the others takes a while. */
	reopen_counters(meter);
	return changed;
}

/* Without a cause it reads no counter, for that would interrupt every CPU. */
static void look_around(struct meter *meter)
{
	sample_gauges(meter);
	if (look_at_cpus(meter)) {
		collect_counters(meter, true);
		reopen_counters(meter);
	}
}

enum wake_reason meter_wait(struct meter *meter, struct child *child, uint64_t deadline, int fd)
{
	uint64_t pause = meter->has_gauges || meter->scope.process_count ? LOOK_OFTEN_NS :
			 meter->follows_cpus ? LOOK_AT_CPUS_NS : 0;

	for (;;) {
		uint64_t look = pause ? monotonic_ns() + pause : deadline;
		enum wake_reason reason = child_wait_or_input(child,
			deadline && deadline < look ? deadline : look, fd < 0 ? meter->hotplug.fd : fd);

		if (reason == WAKE_ENDED || reason == WAKE_SIGNAL || (reason == WAKE_INPUT && fd >= 0))
			return reason;
		if (scope_has_ended(&meter->scope))
			return WAKE_ENDED;
		if (deadline && monotonic_ns() >= deadline)
			return WAKE_DEADLINE;
		look_around(meter);
	}
}

static struct phi_amount amount_of(const struct tally *tally)
{
	double whole = tally->enabled + tally->missed;

	/* A command that slept has had no time enabled, and has missed nothing. */
	return (struct phi_amount) {
		tally->value, tally->failed ? 0 : tally->running < whole ? tally->running / whole : 1,
		.exists = true,
	};
}

/* Of a thread's time, only that on the counter's own CPU could have been counted. */
static void allow_for_presence(struct meter *meter, struct meter_event *counted)
{
	for_each_counter(counter, counted) {
		const struct counter *clock = &meter->presence->counters[counter - counted->counters];

		counter_limit_enabled(counter, clock->tally.running);
	}
}

static void hand_over(struct meter *meter, struct meter_event *counted)
{
	static struct tally parts[PHI_MAX_CPUS];
	struct phi_counts *counts = &counted->counts;
	struct tally total = { 0 };
	double least_counted = 1;

	memset(parts, 0, counts->part_count * sizeof(*parts));
	for_each_counter(counter, counted) {
		struct tally own = counter_hand_over(counter);

		tally_merge(&total, &own);
		if (counter->part >= 0)
			tally_merge(&parts[counter->part], &own);
	}
	for (int part = 0; part < counts->part_count; part++) {
		if (!counts->parts[part].exists)
			continue;
		counts->parts[part] = amount_of(&parts[part]);
		if (counts->parts[part].counted < least_counted)
			least_counted = counts->parts[part].counted;
	}
	meter->took_turns |= total.running < total.enabled;
	/* How much ran on the CPU that has no counter is not known, so this only marks it. */
	if (meter->lost_a_cpu && is_core_event(counted))
		total.missed += total.enabled / counted->size;
	meter->missed_time |= total.missed > 0;
	counts->total = amount_of(&total);
	/* A sum of boxes is counted no better than the worst of them. */
	if (!is_core_event(counted))
		counts->total.counted = least_counted;
}

void meter_read(struct meter *meter)
{
	uint64_t now = monotonic_ns();

	collect_counters(meter, look_at_cpus(meter));
	read_gauges(meter);
	reopen_counters(meter);
	meter->took_turns = false;
	meter->missed_time = false;
	for (struct meter_event *counted = meter->events + meter->size; counted-- > meter->events;) {
		if (meter->presence && is_core_event(counted))
			allow_for_presence(meter, counted);
		if (counted->size)
			hand_over(meter, counted);
	}
	for (int i = 0; i < meter->groups.size; i++) {
		meter->runs[i].seconds = (double)(now - meter->read_at) / NSEC_PER_SEC;
		meter->runs[i].hertz = meter->needs_clock ? phi_ticks_per_second() : NAN;
	}
	meter->read_at = now;
}

const struct phi_measurement *meter_find(const struct meter *meter, const char *name,
					 const struct phi_metric **metric)
{
	for (const struct phi_measurement *run = meter->runs; run < meter->runs + meter->groups.size;
	     run++) {
		phi_for_each_metric(candidate, run->group) {
			*metric = candidate;
			if (!strcmp(candidate->name, name) && phi_has_metric(run, candidate))
				return run;
		}
	}
	return NULL;
}
