// SPDX-License-Identifier: GPL-2.0
/* The registers of a box: probing them, and starting, reading and stopping a counter. */

#include "uncore.h"

#include <linux/hardirq.h>

#define BOX_CONTROL_CLEAR_SELECTS	BIT(0)
#define BOX_CONTROL_CLEAR_COUNTERS	BIT(1)
#define BOX_CONTROL_FREEZE_ENABLE	BIT(16)
#define BOX_CONTROL_RESET		(BOX_CONTROL_CLEAR_SELECTS | BOX_CONTROL_CLEAR_COUNTERS | \
					 BOX_CONTROL_FREEZE_ENABLE)

/* A counter that gains 255 in every cycle of 2 GHz wraps in nine minutes. */
#define POLL_MS_MAX			60000
#define POLL_MS_MIN			10

static unsigned int poll_ms = POLL_MS_MAX;

/* One timer serves all busy boxes. The lock guards both, and is taken inside a box's. */
static DEFINE_RAW_SPINLOCK(busy_lock);
static int nr_busy_boxes;
static struct hrtimer poll_timer;

static void poll_later(void)
{
	hrtimer_start(&poll_timer, ns_to_ktime((u64)poll_ms * NSEC_PER_MSEC), HRTIMER_MODE_REL);
}

static int poll_ms_set(const char *text, const struct kernel_param *param)
{
	unsigned long flags;
	unsigned int value;

	if (kstrtouint(text, 0, &value) || value < POLL_MS_MIN || value > POLL_MS_MAX)
		return -EINVAL;
	poll_ms = value;

	/* At once: a wait that began afresh with each write might never end. */
	raw_spin_lock_irqsave(&busy_lock, flags);
	if (nr_busy_boxes)
		hrtimer_start(&poll_timer, ns_to_ktime(0), HRTIMER_MODE_REL);
	raw_spin_unlock_irqrestore(&busy_lock, flags);
	return 0;
}

static const struct kernel_param_ops poll_ms_ops = { .set = poll_ms_set, .get = param_get_uint };
module_param_cb(poll_ms, &poll_ms_ops, &poll_ms, 0644);
MODULE_PARM_DESC(poll_ms, "Milliseconds between the reads that catch a wrap (10 to 60000)");

/* False if the event is not counting, or no longer. */
static __always_inline bool accumulate(struct phi_box *box, struct phi_event *event)
{
	u64 before = event->value;

	if (unlikely(!event->live_reg))
		return false;

	if (unlikely(box->access->read_counter(box, event->live_reg, &event->value))) {
		phi_event_lose(event);
		return false;
	}
	local64_add((event->value - before) & PHI_COUNTER_MASK, &event->perf->count);
	return true;
}

static void poll_box(struct phi_box *box)
{
	struct phi_counter *counter;
	unsigned long flags;

	raw_spin_lock_irqsave(&box->lock, flags);
	for_each_counter(counter, box) {
		if (counter->event)
			accumulate(box, counter->event);
	}
	raw_spin_unlock_irqrestore(&box->lock, flags);
}

/* The list of boxes changes only before the first event and after phi_poll_exit(). */
static enum hrtimer_restart poll_counters(struct hrtimer *timer)
{
	struct phi_box *box;
	unsigned long flags;

	list_for_each_entry(box, &phi_boxes, node)
		poll_box(box);

	/* Not by HRTIMER_RESTART, which could race with take_box() on another CPU. */
	raw_spin_lock_irqsave(&busy_lock, flags);
	if (nr_busy_boxes)
		poll_later();
	raw_spin_unlock_irqrestore(&busy_lock, flags);

	return HRTIMER_NORESTART;
}

void phi_poll_init(void)
{
	hrtimer_setup(&poll_timer, poll_counters, CLOCK_MONOTONIC, HRTIMER_MODE_REL);
}

void phi_poll_exit(void)
{
	hrtimer_cancel(&poll_timer);
}

/*
 * The two values that intel_uncore writes to a memory box. No known program
 * counts with the reset bits set, and nothing says that they clear themselves.
 */
static int reset_box(struct phi_box *box)
{
	u32 reg = box->type->regs.box_control + box->reg_offset;

	return box->access->write(box, reg, BOX_CONTROL_RESET) ?: box->access->write(box, reg, 0);
}

/* Another tool may have left the box frozen or counting. */
static int take_box(struct phi_box *box)
{
	u32 box_control = box->type->regs.box_control;
	struct phi_counter *counter;

	if (box_control && reset_box(box))
		return -EIO;

	for_each_counter(counter, box) {
		bool cleared = box_control && counter != &box->counters[PHI_FIXED_COUNTER];

		if (counter->select_reg && !cleared &&
		    box->access->write(box, counter->select_reg, 0))
			return -EIO;
	}

	raw_spin_lock(&busy_lock);
	if (!nr_busy_boxes++) {
		phi_release_global_freeze();
		poll_later();
	}
	raw_spin_unlock(&busy_lock);

	box->filter = 0;
	box->busy = true;
	return 0;
}

void phi_box_leave(struct phi_box *box)
{
	box->busy = false;

	raw_spin_lock(&busy_lock);
	if (!--nr_busy_boxes)
		hrtimer_try_to_cancel(&poll_timer);
	raw_spin_unlock(&busy_lock);
}

static int write_filter(struct phi_box *box)
{
	u32 reg = box->type->regs.filter + box->reg_offset;
	struct phi_filter merged = { };
	u64 value;
	int i;

	for (i = 0; i < box->wanted.nr_events; i++)
		phi_filter_merge(&merged, &box->wanted.events[i]->filter);

	value = phi_filter_registers(&merged);
	if (value == box->filter)
		return 0;

	box->filter = 0;
	if (box->access->write(box, reg, lower_32_bits(value)) ||
	    box->access->write(box, reg + 1, upper_32_bits(value)))
		return -EIO;
	box->filter = value;
	return 0;
}

void phi_counter_start(struct phi_box *box, int index, struct phi_event *event)
{
	struct phi_counter *counter = &box->counters[index];

	/* The likeliest value. It is not counting yet, so a wrong guess cannot tear. */
	event->value = 0;

	if ((!box->busy && take_box(box)) ||
	    (event->filter.mask && write_filter(box)) ||
	    box->access->read_counter(box, counter->counter_reg, &event->value) ||
	    box->access->write(box, counter->select_reg, event->select)) {
		phi_event_lose(event);
		return;
	}
	counter->event = event;
	event->counter = index;
	event->live_reg = counter->counter_reg;
}

void phi_counter_stop(struct phi_box *box, struct phi_counter *counter)
{
	struct phi_event *event = counter->event;

	if (box->access->write(box, counter->select_reg, 0))
		phi_event_lose(event);
	accumulate(box, event);
	counter->event = NULL;
	event->counter = -1;
	event->live_reg = 0;
}

void phi_event_read(struct perf_event *perf)
{
	struct phi_event *event = to_phi_event(perf);
	struct phi_box *box = event->box;

	/* BPF can read from an NMI, which may have interrupted the lock's holder. */
	if (likely(!in_nmi()))
		raw_spin_lock(&box->lock);
	else if (!raw_spin_trylock(&box->lock))
		return;

	if (unlikely(!accumulate(box, event))) {
		if (phi_event_is_orphan(event))
			phi_event_lose(event);
		if (event->lost)
			phi_event_disown_count(event);
	}
	raw_spin_unlock(&box->lock);
}

/* A control register has reserved bits, so it cannot hold all ones. */
static int check_control(const struct phi_box *box, u32 reg)
{
	u32 value;

	return box->access->read(box, reg, &value) || !~value ? -EIO : 0;
}

/* Does the box still answer? Changes nothing. */
int phi_box_ping(const struct phi_box *box)
{
	return check_control(box, box->counters[0].select_reg);
}

/* The same for every register that counting needs. */
int phi_box_probe(const struct phi_box *box)
{
	const struct phi_registers *regs = &box->type->regs;
	const struct phi_counter *counter;

	if (regs->box_control && check_control(box, box->reg_offset + regs->box_control))
		return -EIO;

	if (regs->filter && (check_control(box, box->reg_offset + regs->filter) ||
			     check_control(box, box->reg_offset + regs->filter + 1)))
		return -EIO;

	for_each_counter(counter, box) {
		u64 value = 0;

		if (counter->select_reg &&
		    (check_control(box, counter->select_reg) ||
		     box->access->read_counter(box, counter->counter_reg, &value)))
			return -EIO;
	}
	return 0;
}

/* For a box that has its access method. */
void phi_box_init(struct phi_box *box)
{
	const struct phi_registers *regs = &box->type->regs;
	struct phi_counter *fixed = &box->counters[PHI_FIXED_COUNTER];
	int i;

	for (i = 0; i < box->type->nr_counters; i++) {
		box->counters[i].select_reg =
			box->reg_offset + regs->select + i * box->access->select_stride;
		box->counters[i].counter_reg =
			box->reg_offset + regs->counter + i * box->access->counter_stride;
	}
	if (regs->fixed_control) {
		fixed->select_reg = box->reg_offset + regs->fixed_control;
		fixed->counter_reg = box->reg_offset + regs->fixed_counter;
	}

	raw_spin_lock_init(&box->lock);
	INIT_LIST_HEAD(&box->events);
}
