// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#include "cli.h"
#include "knc.h"
#include "machine.h"
#include "meter.h"
#include "offcore.h"

bool meter_in_mode(const struct meter *meter, unsigned int modes)
{
	return !modes || modes & 1U << meter->mode;
}

static void add_counter(struct meter_event *counted, int box, uint32_t type, int cpu)
{
	counted->counters = grow(counted->counters, counted->size + 1, sizeof(struct counter));
	counted->counters[counted->size++] = (struct counter) {
		.box = box, .type = type, .cpu = cpu, .fd = -1,
	};
	counted->boxes |= BIT_ULL(box);
}

static void plan_boxes(struct meter_event *counted)
{
	const struct phi_event *event = &counted->event;
	struct box box;

	for (int number = 0; number < (int)event->unit->boxes; number++) {
		if ((event->box == PHI_ALL_BOXES || event->box == number) &&
		    machine_box(event->unit, number, &box))
			add_counter(counted, number, box.type, box.cpu);
	}
	if (!counted->size) {
		phi_box_name(event->unit, event->box, box.name);
		die("this kernel has no PMU %s; 'phipmu doctor' says why", box.name);
	}
	/* Mainline's driver offers boxes that it cannot reach. */
	if (event->unit->extended_config && !machine_has_our_uncore_driver() &&
	    !machine_has_mmconfig())
		die("there is no MMCONFIG, so %s would count 0; 'phipmu doctor' has the fix",
		    event->unit->pmu);
}

size_t meter_plan(struct meter *meter)
{
	int cpus[MAX_CPUS] = { -1 };
	int cpu_count = meter->whole_machine ? machine_online_cpus(cpus) : 1;
	size_t counters = 0;

	for (const struct group_event *wanted = meter->group->events; wanted->id; wanted++) {
		struct meter_event *counted = &meter->events[meter->size];

		if (!meter_in_mode(meter, wanted->modes))
			continue;
		meter->size++;
		counted->definition = wanted;
		if (phi_event_parse(meter->group->chip, wanted->event, &counted->event) ||
		    phi_offcore_check(&counted->event))
			usage_error("%s", phipmu_error());
		if (counted->event.unit->boxes) {
			plan_boxes(counted);
		} else {
			for (int i = 0; i < cpu_count; i++)
				add_counter(counted, 0, counted->event.type, cpus[i]);
		}
		counters += counted->size;
	}
	return counters;
}

/* A pair would wait for ever while the watchdog has one of the card's two counters. */
static bool pairs_fit(const struct meter *meter)
{
	return meter->group->chip != PHI_KNC ||
	       !machine_file_matches("/proc/sys/kernel/nmi_watchdog", "^1");
}

static int open_counter(struct meter *meter, const struct phi_event *event,
			const struct counter *counter, pid_t pid, int leader)
{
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

	fd = phi_perf_open(&attr, counter->cpu < 0 ? pid : -1, counter->cpu, leader);
	if (fd == -EACCES && levels_are_ours && !meter->user_only) {
		meter->user_only = true;
		return open_counter(meter, event, counter, pid, leader);
	}
	return fd;
}

static __noreturn void refused(const struct meter_event *counted, const struct counter *counter,
			       int error)
{
	phi_perf_explain(error, counted->definition->event);
	if (error == -EACCES && counter->cpu >= 0)
		die("%s. Counting the whole machine needs root, or a level of 0",
		    phipmu_error());
	die("%s", phipmu_error());
}

#define for_each_event(counted, meter)					\
	for (struct meter_event *counted = (meter)->events;		\
	     counted < (meter)->events + (meter)->size; counted++)

/* Dies if the kernel would open one of the events, and then count 0. */
static void check_kernel(struct meter *meter)
{
	struct phi_attr attrs[MAX_GROUP_EVENTS];

	for_each_event(counted, meter) {
		if (phi_is_offcore(&counted->event) && phi_offcore_ignored())
			die("this kernel ignores offcore values, and would count 0; 'phipmu doctor' has the fix");
		phi_attr_init(&attrs[counted - meter->events], &counted->event);
	}
	if (phi_knc_check(attrs, meter->size))
		die("%s", phipmu_error());
}

void meter_open(struct meter *meter, pid_t pid)
{
	check_kernel(meter);
	for_each_event(counted, meter) {
		bool paired = counted->definition->with_previous && pairs_fit(meter);

		for (size_t i = 0; i < counted->size; i++) {
			struct counter *counter = &counted->counters[i];

			counter->fd = open_counter(meter, &counted->event, counter, pid,
						   paired ? counted[-1].counters[i].fd : -1);
			if (counter->fd < 0)
				refused(counted, counter, counter->fd);
		}
	}
	for_each_event(counted, meter) {
		for (size_t i = 0; i < counted->size; i++) {
			if (counted->counters[i].cpu >= 0 &&
			    ioctl(counted->counters[i].fd, PERF_EVENT_IOC_ENABLE, 0))
				die("cannot start %s: %m", counted->definition->event);
		}
	}
}

/* One box's counter, or a core event's on all CPUs. */
struct tally {
	double value, enabled, running;
	bool failed;
};

static void read_counter(struct counter *counter, struct tally *tally)
{
	struct phipmu_count now;
	double enabled, running;

	if (phi_perf_read(counter->fd, &now) || now.time_running < counter->last.time_running) {
		tally->failed = true;
		return;
	}
	enabled = now.time_enabled - counter->last.time_enabled;
	running = now.time_running - counter->last.time_running;
	/* Each CPU is scaled by itself, because an idle one does not take turns. */
	if (running)
		tally->value += (now.value - counter->last.value) *
				(running < enabled ? enabled / running : 1);
	tally->enabled += enabled;
	tally->running += running;
	counter->last = now;
}

static double part_counted(const struct tally *tally)
{
	if (tally->failed)
		return 0;
	/* A command that slept has had no time enabled, and has missed nothing. */
	return tally->running < tally->enabled ? tally->running / tally->enabled : 1;
}

void meter_read(struct meter *meter)
{
	for_each_event(counted, meter) {
		struct tally tallies[MAX_BOXES] = { { 0 } };

		for (size_t i = 0; i < counted->size; i++)
			read_counter(&counted->counters[i], &tallies[counted->counters[i].box]);
		for (int box = 0; box < MAX_BOXES; box++) {
			counted->amounts[box].value = tallies[box].value;
			counted->amounts[box].counted =
				counted->boxes & BIT_ULL(box) ? part_counted(&tallies[box]) : 0;
		}
	}
}
