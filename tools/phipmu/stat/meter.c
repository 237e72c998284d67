// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <unistd.h>

#include "common/cli.h"
#include "meter.h"

/* For the kernel to hand a box to another CPU. */
#define MOVE_TRIES	50
#define MOVE_WAIT_US	10000

/* @counted's on the same box or CPU as @other's @counter, or NULL. */
static struct counter *counter_beside(const struct meter_event *counted,
				      const struct meter_event *other, const struct counter *counter)
{
	if (counted->event.unit != other->event.unit)
		return NULL;
	if (!counted->event.unit->boxes)
		return &counted->counters[counter - other->counters];
	for_each_counter(candidate, counted) {
		if (candidate->box == counter->box)
			return candidate;
	}
	return NULL;
}

/* NULL if it leads itself. */
static const struct counter *leader_of(const struct meter *meter, const struct meter_event *counted,
				       const struct counter *counter)
{
	const struct counter *leader = NULL;

	for (const struct meter_event *first = meter->events; !leader && first < counted; first++) {
		if (first->team == counted->team)
			leader = counter_beside(first, counted, counter);
	}
	return leader;
}

static int try_counter(struct meter *meter, struct meter_event *counted,
		       const struct counter *counter, int leader)
{
	const struct phi_event *event = &counted->event;
	bool levels_are_ours = !event->unit->boxes && !event->user && !event->kernel;
	struct phi_attr attr;
	int fd;

	phi_attr_init(&attr, event);
	attr.type = counter->type;
	if (levels_are_ours && !meter->user_only)
		attr.flags &= ~PHI_ATTR_EXCLUDE_KERNEL;
	if (counter->cpu < 0)
		attr.flags |= PHI_ATTR_INHERIT | (leader < 0 ? PHI_ATTR_ENABLE_ON_EXEC : 0);
	if (leader >= 0)
		attr.flags &= ~PHI_ATTR_DISABLED;

	fd = phi_perf_open(&attr, counter->cpu < 0 ? meter->pid : -1, counter->cpu, leader);
	if (fd == -EACCES && levels_are_ours && !meter->user_only) {
		meter->user_only = true;
		return try_counter(meter, counted, counter, leader);
	}
	counted->user_only = phi_counts_user_only(&attr);
	return fd;
}

/* Returns 0 or -errno; -ENODEV if its CPU is offline. */
static int open_counter(struct meter *meter, struct meter_event *counted, struct counter *counter)
{
	const struct counter *leader = leader_of(meter, counted, counter);
	struct phi_box box;
	int fd;

	if (leader && leader->fd < 0)
		return -ENODEV;
	if (counted->event.unit->boxes && phi_find_box(counted->event.unit, counter->box, &box))
		counter->cpu = box.cpu;
	fd = try_counter(meter, counted, counter, leader ? leader->fd : -1);
	if (fd < 0)
		return fd;
	counter->fd = fd;
	return 0;
}

static __noreturn void refused(struct meter *meter, struct meter_event *counted,
			       const struct counter *counter, int error)
{
	const char *name = counted->definition->event;

	if ((error == -EINVAL || error == -ENOSPC) && leader_of(meter, counted, counter) &&
	    try_counter(meter, counted, counter, -1) >= 0)
		die("%s does not fit on the counters together with the events before it in its group; split the group, or add :W",
		    name);
	phi_perf_refused(error, name);
	if (error == -EACCES && counter->cpu >= 0)
		die("%s. Counting the whole machine needs root, or a level of 0",
		    phipmu_error());
	die("%s", phipmu_error());
}

/* Dies if the kernel would open one of the events, and then count 0. */
static void check_kernel(struct meter *meter)
{
	struct phi_event events[PHI_GROUP_EVENTS];
	const char *names[PHI_GROUP_EVENTS];
	enum phi_fault fault;

	for_each_event(counted, meter) {
		events[counted - meter->events] = counted->event;
		names[counted - meter->events] = counted->definition->event;
	}
	fault = phi_find_fault(events, names, meter->run.size);
	if (fault == PHI_FAULT_FATAL)
		die("%s", phipmu_error());
	if (fault)
		notice("warning: %s", phipmu_error());
}

static void open_event(struct meter *meter, struct meter_event *counted)
{
	bool is_core = !counted->event.unit->boxes, opened = false;

	for_each_counter(counter, counted) {
		int error = open_counter(meter, counted, counter);

		if (error && error != -ENODEV && !opened && counted->event.modifiers & PHI_MOD_WEAK) {
			counted->team = counted - meter->events;
			error = open_counter(meter, counted, counter);
		}
		for (int tries = 0; error == -ENODEV && !is_core && tries < MOVE_TRIES; tries++) {
			usleep(MOVE_WAIT_US);
			error = open_counter(meter, counted, counter);
		}
		if (error && !(error == -ENODEV && is_core))
			refused(meter, counted, counter, error);
		opened |= !error;
	}
	/* What all CPUs refuse is not due to one that is on its way out. */
	if (!opened)
		refused(meter, counted, counted->counters, -ENODEV);
}

/* Only once all are open, because Linux 3.10 takes time from running events when another opens. */
static void start_counters(struct meter *meter)
{
	for_each_event(counted, meter) {
		for_each_counter(counter, counted) {
			if (!counter_start(counter))
				die("cannot start %s: %m", counted->definition->event);
		}
	}
}

void meter_open(struct meter *meter)
{
	meter->hotplug.fd = -1;
	if (meter->follows_cpus)
		hotplug_listen(&meter->hotplug);
	check_kernel(meter);
	for_each_event(counted, meter)
		open_event(meter, counted);
	start_counters(meter);
}

/* One that does not open stays closed for now, and the time counts as missed. */
static void reopen_counters(struct meter *meter)
{
	for_each_event(counted, meter) {
		for_each_counter(counter, counted) {
			if (counter->fd < 0 &&
			    (counted->event.unit->boxes || meter->hotplug.online[counter->cpu]))
				open_counter(meter, counted, counter);
		}
	}
	start_counters(meter);
}

static void collect_counters(struct meter *meter, bool after_hotplug)
{
	for_each_event(counted, meter) {
		for_each_counter(counter, counted) {
			const struct counter *leader = leader_of(meter, counted, counter);

			if (counter->fd >= 0 || counted->event.unit->boxes ||
			    meter->hotplug.was_online[counter->cpu])
				counter_collect(counter, after_hotplug && counted->event.unit->boxes);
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
			if (counter->fd < 0 && !counted->event.unit->boxes &&
			    !meter->hotplug.was_online[counter->cpu])
				counter->seen_at = meter->hotplug.looked_at;
		}
	}
	/* At once, since reading all the others takes a while. */
	reopen_counters(meter);
	return changed;
}

/* Without a cause it reads nothing, for that would interrupt every CPU. */
void meter_follow_cpus(struct meter *meter)
{
	if (look_at_cpus(meter)) {
		collect_counters(meter, true);
		reopen_counters(meter);
	}
}

static double part_counted(const struct tally *tally)
{
	double whole = tally->enabled + tally->missed;

	if (tally->failed)
		return 0;
	/* A command that slept has had no time enabled, and has missed nothing. */
	return tally->running < whole ? tally->running / whole : 1;
}

void meter_read(struct meter *meter)
{
	collect_counters(meter, look_at_cpus(meter));
	reopen_counters(meter);
	meter->took_turns = false;
	meter->missed_time = false;
	for_each_event(counted, meter) {
		struct phi_measured_event *measured = counted->measured;
		struct tally tallies[PHI_MAX_BOXES] = { { 0 } };

		for_each_counter(counter, counted)
			counter_hand_over(counter, &tallies[counter->box]);
		for (int box = 0; box < PHI_MAX_BOXES; box++) {
			measured->amounts[box].value = tallies[box].value;
			measured->amounts[box].counted =
				measured->boxes & BIT_ULL(box) ? part_counted(&tallies[box]) : 0;
			meter->took_turns |= tallies[box].running < tallies[box].enabled;
			meter->missed_time |= tallies[box].missed > 0;
		}
	}
}
