/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What differs for Knights Corner between 3.10 and today; knc.mk has the probes.
 * On 2.6 kernels compat-2.6.h comes first, and takes this file's place.
 */
#if !defined(PHI_KNC_COMPAT_H) && !defined(PHI_COMPAT_2_6_H)
#define PHI_KNC_COMPAT_H

#include <linux/hardirq.h>

#include "compat.h"

#ifndef inc_perf_irq_stat
#define inc_perf_irq_stat()	inc_irq_stat(apic_perf_irqs)
#endif

/* Counters were a number before 6.11 made them a mask. */
#ifdef PHI_HAVE_COUNTER_MASK
#define PHI_GENERAL_COUNTERS(n) \
	.schedule_events = x86_schedule_events, .cntr_mask64 = BIT_ULL(n) - 1
#else
#define PHI_GENERAL_COUNTERS(n) \
	.schedule_events = x86_schedule_events, .num_counters = (n)
#endif

/* perf_allow_cpu() came in 5.5, and during 6.12 it lost its argument. */
static inline int phi_perf_allow_cpu(struct perf_event *event)
{
#if defined(PHI_HAVE_PERF_ALLOW_CPU_VOID)
	return perf_allow_cpu();
#elif defined(PHI_HAVE_PERF_ALLOW_CPU)
	return perf_allow_cpu(&event->attr);
#else
	return perf_paranoid_cpu() && !capable(CAP_SYS_ADMIN) ? -EACCES : 0;
#endif
}

static inline void phi_set_read_method(void (*read)(struct perf_event *))
{
	x86_pmu.read = read;
}

/* These kernels manage CR4.PCE themselves. */
static inline void phi_allow_user_rdpmc(void) { }

#endif
