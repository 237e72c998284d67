// SPDX-License-Identifier: GPL-2.0
/*
 * Which event has which counter of a box.
 *
 * Whenever one event comes or goes, the perf core takes all the others out
 * and puts them back. So its requests only edit box->wanted, and the hardware
 * follows once the core is done: an event that stays never misses a count.
 */

#include "uncore.h"

/*
 * Every constraint is "one of the first few counters", so taking the last
 * free one never keeps out an event that another choice would let in.
 */
static int pick_counter(const struct phi_event *event, u8 taken)
{
	return fls(event->allowed & ~taken) - 1;
}

/* False, with @set unchanged, if its events and @event cannot count together. */
bool phi_event_set_add(struct phi_event_set *set, struct phi_event *event)
{
	struct phi_filter merged = event->filter;
	u8 taken = 0;
	int i;

	for (i = 0; i < set->nr_events; i++) {
		if (!phi_filter_merge(&merged, &set->events[i]->filter))
			return false;
		taken |= BIT(pick_counter(set->events[i], taken));
	}
	if (pick_counter(event, taken) < 0)
		return false;

	set->events[set->nr_events++] = event;
	return true;
}

static int event_set_find(const struct phi_event_set *set, const struct phi_event *event)
{
	int i;

	for (i = 0; i < set->nr_events; i++) {
		if (set->events[i] == event)
			return i;
	}
	return -1;
}

/* An event that follows counter 0 has nothing to count without the event that is there. */
bool phi_event_is_orphan(const struct phi_event *event)
{
	return event->follows &&
	       (event_set_find(&event->box->wanted, event->followed) < 0 || event->followed->lost);
}

static bool should_count(const struct phi_event *event)
{
	return event_set_find(&event->box->wanted, event) >= 0 && !phi_event_is_orphan(event);
}

static u8 running_counters(const struct phi_box *box)
{
	u8 running = 0;
	int i;

	for (i = 0; i < PHI_MAX_COUNTERS; i++) {
		if (box->counters[i].event)
			running |= BIT(i);
	}
	return running;
}

/* Starts @event, and returns the event that had to make room for it, if any. */
static struct phi_event *place(struct phi_box *box, struct phi_event *event)
{
	int index = pick_counter(event, running_counters(box));
	struct phi_event *displaced = NULL;

	if (index < 0) {
		/* All the wanted events fit, so one of those in the way has a wider choice. */
		do {
			displaced = box->counters[++index].event;
		} while (!(displaced->allowed & ~event->allowed));
		phi_counter_stop(box, &box->counters[index]);
	}
	phi_counter_start(box, index, event);
	return displaced;
}

static void follow_wanted(struct phi_box *box)
{
	struct phi_counter *counter;
	struct phi_event *event;
	int i;

	box->stale = box->holds;
	if (box->stale)
		return;

	for_each_counter(counter, box) {
		if (counter->event && !should_count(counter->event))
			phi_counter_stop(box, counter);
	}

	for (i = 0; i < box->wanted.nr_events; i++) {
		event = box->wanted.events[i];
		while (event && event->counter < 0 && !event->lost && !phi_event_is_orphan(event))
			event = place(box, event);
	}

	if (box->busy && !running_counters(box))
		phi_box_leave(box);
}

void phi_box_hold(struct phi_box *box)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&box->lock, flags);
	box->holds++;
	raw_spin_unlock_irqrestore(&box->lock, flags);
}

/* A hold that also takes every event off the hardware. Interrupts are off. */
void phi_box_vacate(struct phi_box *box)
{
	struct phi_counter *counter;

	raw_spin_lock(&box->lock);
	box->holds++;
	box->stale = true;
	for_each_counter(counter, box) {
		if (counter->event)
			phi_counter_stop(box, counter);
	}
	if (box->busy)
		phi_box_leave(box);
	raw_spin_unlock(&box->lock);
}

void phi_box_release(struct phi_box *box)
{
	unsigned long flags;

	raw_spin_lock_irqsave(&box->lock, flags);
	box->holds--;
	if (box->stale)
		follow_wanted(box);
	raw_spin_unlock_irqrestore(&box->lock, flags);
}

/* This and the next are called with interrupts off. */
int phi_event_want(struct phi_event *event)
{
	struct phi_box *box = event->box;
	bool fits;

	raw_spin_lock(&box->lock);
	/* Enabling it again has cleared the error, but the hole in its count remains. */
	if (event->lost)
		phi_event_lose(event);

	fits = !phi_event_is_orphan(event) && phi_event_set_add(&box->wanted, event);
	if (fits)
		follow_wanted(box);
	raw_spin_unlock(&box->lock);

	return fits ? 0 : -EAGAIN;
}

void phi_event_unwant(struct phi_event *event)
{
	struct phi_box *box = event->box;
	struct phi_event_set *wanted = &box->wanted;
	int index;

	raw_spin_lock(&box->lock);
	index = event_set_find(wanted, event);
	if (index >= 0) {
		wanted->events[index] = wanted->events[--wanted->nr_events];
		follow_wanted(box);
	}
	raw_spin_unlock(&box->lock);
}

void phi_event_attach(struct phi_event *event)
{
	struct phi_box *box = event->box;

	event->counter = -1;
	phi_loss_init(event);

	raw_spin_lock_irq(&box->lock);
	list_add(&event->node, &box->events);
	raw_spin_unlock_irq(&box->lock);
}

void phi_event_detach(struct phi_event *event)
{
	struct phi_box *box = event->box;
	struct phi_event *other;

	raw_spin_lock_irq(&box->lock);
	list_del(&event->node);
	list_for_each_entry(other, &box->events, node) {
		if (other->followed == event)
			other->followed = NULL;
	}
	/* It is still in the hardware if the box was held when the core removed it. */
	if (event->counter >= 0)
		phi_counter_stop(box, &box->counters[event->counter]);
	raw_spin_unlock_irq(&box->lock);

	phi_loss_cancel(event);
}
