/* SPDX-License-Identifier: GPL-2.0 */
/* Reading a core counter, which has 40 bits on every Xeon Phi. */
#ifndef PHI_COUNTER_H
#define PHI_COUNTER_H

#include <linux/perf_event.h>

#include <asm/msr.h>

#define PHI_COUNTER_BITS	40
#define PHI_COUNTER_MAX		((1ULL << PHI_COUNTER_BITS) - 1)

/*
 * RDPMC readers, and older kernels, take the counter's top bit for a sign.
 * A period and the skid of its interrupt must stay clear of it.
 */
#define PHI_MAX_PERIOD		(PHI_COUNTER_MAX >> 2)

static inline s64 phi_sign_extend(u64 counter)
{
	return (s64)(counter << (64 - PHI_COUNTER_BITS)) >> (64 - PHI_COUNTER_BITS);
}

/*
 * x86_perf_event_update(), except that prev_count keeps the sign that it had
 * when the period was set. The mmap page derives its offset from prev_count,
 * and RDPMC readers extend the sign: after a read and a reset, or a read and
 * an mmap(), they would be 2^40 short until the next context switch.
 */
static inline void phi_counter_update(struct perf_event *event, int rdpmc_index)
{
	struct hw_perf_event *hwc = &event->hw;
	u64 before, now, delta;

	do {
		before = local64_read(&hwc->prev_count);
		now = phi_sign_extend(native_read_pmc(rdpmc_index));
	} while (local64_cmpxchg(&hwc->prev_count, before, now) != before);

	delta = (now - before) & PHI_COUNTER_MAX;
	local64_add(delta, &event->count);
	local64_sub(delta, &hwc->period_left);
}

#endif
