// SPDX-License-Identifier: GPL-2.0
/*
 * An event whose register has failed, or that has lost the event it follows.
 *
 * pmu->read() returns nothing, and perf_event_disable(), the core's one service
 * here, leaves a count that looks complete. So this also writes two fields of
 * the core's: the state, as the core does for a pinned event that has lost its
 * counter, and the time run. Without them a hole would pass for a low count.
 */

#include "uncore.h"

/* Makes read() fail. Only a disabled event may be put in that state. */
static void show_error(struct phi_event *event)
{
	cmpxchg(&event->perf->state, PERF_EVENT_STATE_OFF, PERF_EVENT_STATE_ERROR);
}

static void disable_event(struct work_struct *work)
{
	struct phi_event *event = container_of(work, struct phi_event, disable);

	perf_event_disable(event->perf);
	show_error(event);
}

static void disable_event_soon(struct irq_work *work)
{
	struct phi_event *event = container_of(work, struct phi_event, disable_soon);

	pr_err_ratelimited("%s %s; its counts are lost\n", phi_box_name(event->box),
			   event->follows ? "has no occupancy left for event 0x1f" :
					    "stopped answering");
	show_error(event);
	schedule_work(&event->disable);
}

/* Under the perf core's locks we can neither disable the event nor wake a worker. */
static void mark_lost(struct phi_event *event)
{
	event->lost = true;
	event->live_reg = 0;
	irq_work_queue(&event->disable_soon);
}

/* A group is read through its leader, so the leader has to fail too. */
void phi_event_lose(struct phi_event *event)
{
	struct phi_event *other;

	mark_lost(event);
	list_for_each_entry(other, &event->box->events, node) {
		if (other->perf == event->perf->group_leader)
			mark_lost(other);
	}
}

/* The read() that finds the loss can no longer fail, but it can say "not counted". */
void phi_event_disown_count(struct phi_event *event)
{
	struct perf_event *perf = event->perf;

	perf->total_time_running = 0;
	if (perf->group_leader->pmu == perf->pmu)
		perf->group_leader->total_time_running = 0;
}

void phi_loss_init(struct phi_event *event)
{
	init_irq_work(&event->disable_soon, disable_event_soon);
	INIT_WORK(&event->disable, disable_event);
}

/* For an event that is off its box, and so cannot be lost again. */
void phi_loss_cancel(struct phi_event *event)
{
	if (!event->lost)
		return;

	irq_work_sync(&event->disable_soon);
	cancel_work_sync(&event->disable);
}
