// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/cli.h"
#include "open.h"

/* For the kernel to hand a box to another CPU. */
#define MOVE_TRIES	50
#define MOVE_WAIT_US	10000

/* @counted's on the same box or CPU as @other's @counter, or NULL. */
static struct counter *counter_beside(const struct meter_event *counted,
				      const struct meter_event *other, const struct counter *counter)
{
	if (!counted->size || event_of(counted)->unit != event_of(other)->unit)
		return NULL;
	if (is_core_event(counted))
		return &counted->counters[counter - other->counters];
	for_each_counter(candidate, counted) {
		if (candidate->part == counter->part)
			return candidate;
	}
	return NULL;
}

const struct counter *leader_of(const struct meter *meter, const struct meter_event *counted,
				const struct counter *counter)
{
	const struct counter *leader = NULL;

	for (const struct meter_event *first = meter->events + counted->team; !leader && first < counted;
	     first++) {
		if (first->team == counted->team)
			leader = counter_beside(first, counted, counter);
	}
	return leader;
}

static int try_counter(struct meter *meter, struct meter_event *counted,
		       const struct counter *counter, int leader)
{
	const struct phi_event *event = event_of(counted);
	bool levels_are_ours = !event->unit->boxes && !event->user && !event->kernel;
	struct phi_attr attr;
	int fd;

	phi_attr_init(&attr, event);
	attr.type = counter->type;
	if (levels_are_ours && !meter->user_only)
		attr.flags &= ~PHI_ATTR_EXCLUDE_KERNEL;
	if (counter->pid >= 0)
		attr.flags |= PHI_ATTR_INHERIT |
			      (leader < 0 && meter->scope.waits_for_exec ? PHI_ATTR_ENABLE_ON_EXEC : 0);
	if (leader >= 0)
		attr.flags &= ~PHI_ATTR_DISABLED;

	fd = phi_perf_open(&attr, counter->pid, counter->cpu, leader);
	if (fd == -EACCES && levels_are_ours && !meter->user_only) {
		meter->user_only = true;
		return try_counter(meter, counted, counter, leader);
	}
	counted->counts.user_only = phi_counts_user_only(&attr);
	return fd;
}

/* Returns 0 or -errno; -ENODEV if its CPU is offline, or its thread has ended. */
static int open_counter(struct meter *meter, struct meter_event *counted, struct counter *counter)
{
	const struct counter *leader = leader_of(meter, counted, counter);
	struct phi_box box;
	int fd;

	if (leader && leader->fd < 0)
		return -ENODEV;
	if (!is_core_event(counted) && phi_find_box(event_of(counted)->unit, counter->part, &box))
		counter->cpu = box.cpu;
	fd = try_counter(meter, counted, counter, leader ? leader->fd : -1);
	if (fd < 0)
		return fd == -ESRCH ? -ENODEV : fd;
	counter->fd = fd;
	counter->is_started = counter->pid >= 0 && meter->scope.waits_for_exec;
	return 0;
}

static void refused(struct meter *meter, struct meter_event *counted, const struct counter *counter,
		    int error)
{
	const char *name = counted->definition->text;

	if ((error == -EINVAL || error == -ENOSPC) && leader_of(meter, counted, counter) &&
	    try_counter(meter, counted, counter, -1) >= 0)
		die("%s does not fit on the counters together with the events before it in its group; split the group, or add :W",
		    name);
	phi_perf_refused(error, name);
	if (error == -EACCES && meter->scope.process_count && is_core_event(counted))
		die("%s. Only its own user, or root, can count a process", phipmu_error());
	meter_leave_out(meter, counted);
}

static enum phi_fault fault_of_all(struct meter *meter)
{
	struct phi_event *events = allocate(meter->size, sizeof(*events));
	const char **names = allocate(meter->size, sizeof(*names));
	enum phi_fault fault;
	int size = 0;

	for_each_event(counted, meter) {
		if (counted->size) {
			events[size] = *event_of(counted);
			names[size++] = counted->definition->text;
		}
	}
	fault = phi_find_fault(events, names, size);
	free(events);
	free(names);
	return fault;
}

/* For events that the kernel would open, and then count as 0. */
static void check_kernel(struct meter *meter)
{
	enum phi_fault fault;

	for_each_event(counted, meter) {
		const char *name = counted->definition->text;

		if (counted->size && counted->is_optional &&
		    phi_find_fault(event_of(counted), &name, 1) == PHI_FAULT_FATAL)
			meter_leave_out(meter, counted);
	}
	fault = fault_of_all(meter);
	if (fault == PHI_FAULT_FATAL)
		die("%s", phipmu_error());
	if (fault)
		notice("warning: %s", phipmu_error());
}

static void open_event(struct meter *meter, struct meter_event *counted)
{
	bool is_core = is_core_event(counted), opened = false;

	for_each_counter(counter, counted) {
		int error = open_counter(meter, counted, counter);

		if (error && error != -ENODEV && !opened && event_of(counted)->modifiers & PHI_MOD_WEAK) {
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
	if (!opened && scope_has_ended(&meter->scope))
		die("the process has ended");
	/* What all CPUs refuse is not due to one that is on its way out. */
	if (!opened && counted->size)
		refused(meter, counted, counted->counters, -ENODEV);
}

/* Only once all are open, because Linux 3.10 takes time from running events when another opens. */
static void start_counters(struct meter *meter)
{
	for_each_event(counted, meter) {
		for_each_counter(counter, counted) {
			if (!counter_start(counter))
				die("cannot start %s: %m", counted->definition->text);
		}
	}
}

void open_counters(struct meter *meter)
{
	check_kernel(meter);
	for_each_event(counted, meter)
		open_event(meter, counted);
	start_counters(meter);
}

void reopen_counters(struct meter *meter)
{
	bool opened = false;

	for_each_event(counted, meter) {
		for_each_counter(counter, counted) {
			if (counter->fd < 0 && counter->pid < 0 &&
			    (!is_core_event(counted) || meter->hotplug.online[counter->cpu]))
				opened |= !open_counter(meter, counted, counter);
		}
	}
	if (opened)
		start_counters(meter);
}
