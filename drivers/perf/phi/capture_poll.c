// SPDX-License-Identifier: GPL-2.0
/*
 * The polling loop of a capture. It runs in the caller's own task, so signals
 * and CPU hotplug need nothing more than a pause between two stretches.
 */

#include "capture.h"

#include <linux/math64.h>
#include <linux/timex.h>

#include <asm/tsc.h>

/* Interrupts stay off for this long, and for the sweep that is then under way. */
#define STRETCH_NS		(100 * NSEC_PER_USEC)

/* Half the time in which 255 events in each cycle of 2 GHz would wrap 32 bits. */
#define LOW_HALF_SUFFICES_NS	(4 * NSEC_PER_MSEC)

struct schedule {
	u64 next;			/* when a sweep is due */
	u64 last;			/* when the previous one began */
	u64 end;
	u64 low_half_suffices;
};

u64 phi_ns_to_tsc(u64 ns)
{
	return div_u64(ns * tsc_khz + NSEC_PER_MSEC / 2, NSEC_PER_MSEC);
}

/* Native, since the driver does not load under a hypervisor, and a call would cost most. */
static int sweep_msrs(const u32 *regs, unsigned long count, u64 *values)
{
	unsigned long i;

	for (i = 0; i < count; i++) {
		if (unlikely(phi_native_read_msr(regs[i], &values[i])))
			return -EIO;
	}
	return 0;
}

/* Soon after the previous reading, the low half of a PCI counter implies the high half. */
static int read_probe(struct phi_probe *probe, u32 reg, bool recent)
{
	const struct phi_box *box = probe->event->box;
	u32 low;

	if (!recent || !box->type->pci_device || box->access->read(box, reg, &low) || !~low)
		return box->access->read_counter(box, reg, &probe->value);

	probe->value = (probe->value + (u32)(low - probe->value)) & PHI_COUNTER_MASK;
	return 0;
}

static int sweep(struct phi_capture *capture, u64 *values, bool recent)
{
	unsigned int i;

	if (capture->all_msrs)
		return sweep_msrs(capture->regs, capture->nr_probes, values);

	for (i = 0; i < capture->nr_probes; i++) {
		if (read_probe(&capture->probes[i], capture->regs[i], recent))
			return -EIO;
		values[i] = capture->probes[i].value;
	}
	return 0;
}

/* Each sweep moves the next one on by a period at least, which bounds the records. */
static bool sweep_is_left(const struct schedule *schedule)
{
	return schedule->next <= schedule->end;
}

static int poll_stretch(struct phi_capture *capture, struct schedule *schedule, u64 stop)
{
	u64 now;

	do {
		u64 *record = capture->records + capture->filled;

		now = get_cycles();
		if (now < schedule->next) {
			cpu_relax();
			continue;
		}

		record[0] = now;
		if (sweep(capture, record + 1, now - schedule->last < schedule->low_half_suffices))
			return -EIO;
		capture->filled += 1 + capture->nr_probes;

		/* Sweeps that were missed stay missed: a burst to catch up would tell nothing. */
		schedule->last = now;
		schedule->next += capture->period;
		if (schedule->next <= now)
			schedule->next = now + capture->period;
	} while (now < stop && sweep_is_left(schedule));

	return 0;
}

/* An event that leaves its counter never returns to it, so looking afterwards is enough. */
static int check_counters(const struct phi_capture *capture)
{
	const struct phi_probe *probe;

	/* The registers were read first, so a move that spoilt a reading shows below. */
	rmb();
	for (probe = capture->probes; probe < capture->probes + capture->nr_probes; probe++) {
		if (unlikely(probe->event->counter != probe->counter || probe->event->lost))
			return probe->event->lost ? -EIO : -EBUSY;
	}
	return 0;
}

int phi_capture_poll(struct phi_capture *capture, u64 start)
{
	struct schedule schedule = {
		.next			= start,
		.end			= start + capture->duration,
		.low_half_suffices	= phi_ns_to_tsc(LOW_HALF_SUFFICES_NS),
	};
	u64 stretch = phi_ns_to_tsc(STRETCH_NS);
	int error, moved;

	do {
		size_t checked = capture->filled;

		local_irq_disable();
		error = poll_stretch(capture, &schedule, get_cycles() + stretch);
		local_irq_enable();

		moved = check_counters(capture);
		if (moved) {
			capture->filled = checked;
			return moved;
		}
		if (!error && signal_pending(current))
			error = -EINTR;
		phi_cond_resched();
	} while (!error && sweep_is_left(&schedule));

	return error;
}
