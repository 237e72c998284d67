// SPDX-License-Identifier: GPL-2.0
/* One CPU has all uncore events. When it goes offline, they move to another. */

#include "uncore.h"

#include <linux/cpumask.h>

unsigned int phi_uncore_cpu;
static int hotplug_state;

/* Returns false if the box has no events. */
static bool begin_move(struct phi_box *box, unsigned int from)
{
	struct phi_event *event;
	bool has_events;

	raw_spin_lock_irq(&box->lock);
	list_for_each_entry(event, &box->events, node)
		event->was_disabled = event->perf->cpu == from &&
				      event->perf->state == PERF_EVENT_STATE_OFF;
	has_events = !list_empty(&box->events);
	WRITE_ONCE(box->moving, has_events);
	raw_spin_unlock_irq(&box->lock);

	return has_events;
}

/*
 * The core enables every event that it moves. It then disables the PMU, to
 * schedule them, and still holds its locks: the one place where that can be
 * undone without also undoing a request of the event's owner. Hence the write
 * to the core's state. perf_event_disable() afterwards would not do: an owner's
 * "enable" waits for the move to end, and would come just before it.
 */
void phi_hotplug_keep_disabled(struct phi_box *box)
{
	struct phi_event *event;
	unsigned long flags;

	raw_spin_lock_irqsave(&box->lock, flags);
	list_for_each_entry(event, &box->events, node) {
		struct perf_event *perf = event->perf;

		if (!event->was_disabled || perf->state == PERF_EVENT_STATE_OFF)
			continue;

		if (perf->cpu == phi_uncore_cpu) {
			cmpxchg(&perf->state, PERF_EVENT_STATE_INACTIVE, PERF_EVENT_STATE_OFF);
			event->was_disabled = false;
		} else if (perf->attach_state & PERF_ATTACH_CONTEXT) {
			/* Its owner got in before the core began. */
			event->was_disabled = false;
		}
	}
	raw_spin_unlock_irqrestore(&box->lock, flags);
}

/* The core takes the events off for a grace period, during which the hold keeps them counting. */
static void move_events(struct phi_box *box, unsigned int from, unsigned int to)
{
	if (!begin_move(box, from))
		return;

	phi_box_hold(box);
	perf_pmu_migrate_context(&box->pmu.pmu, from, to);
	if (box->libpfm_pmu)
		perf_pmu_migrate_context(&box->libpfm_pmu->pmu, from, to);
	phi_box_release(box);
	WRITE_ONCE(box->moving, false);
}

static int phi_cpu_offline(unsigned int cpu)
{
	unsigned int heir;
	struct phi_box *box;

	for_each_online_cpu(heir) {
		if (heir != cpu)
			break;
	}
	if (cpu != phi_uncore_cpu || heir >= nr_cpu_ids)
		return 0;

	phi_uncore_cpu = heir;
	mutex_lock(&phi_boxes_lock);
	list_for_each_entry(box, &phi_boxes, node)
		move_events(box, cpu, heir);
	mutex_unlock(&phi_boxes_lock);
	return 0;
}

int phi_hotplug_init(void)
{
	hotplug_state = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, "perf/phi/uncore:online",
						  NULL, phi_cpu_offline);
	if (hotplug_state < 0)
		return hotplug_state;

	cpus_read_lock();
	phi_uncore_cpu = cpumask_first(cpu_online_mask);
	cpus_read_unlock();
	return 0;
}

void phi_hotplug_exit(void)
{
	cpuhp_remove_state_nocalls(hotplug_state);
}
