/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Today's x86 perf interfaces on the 2.6.34 and 2.6.38 kernels of MPSS.
 * This is read at the very end of perf_event.c, so that its macros rename
 * nothing in the kernel's own code.
 */
#ifndef PHI_COMPAT_2_6_H
#define PHI_COMPAT_2_6_H

#include <linux/kdebug.h>
#include <linux/notifier.h>

#include "knc.h"

#ifdef PERF_EF_UPDATE

#define PHI_GENERAL_COUNTERS(n) \
	.schedule_events = x86_schedule_events, .num_counters = (n)

#else /* 2.6.34 */

#define cntval_bits	event_bits
#define cntval_mask	event_mask
#define local64_read	atomic64_read
#define local64_cmpxchg	atomic64_cmpxchg
#define local64_add	atomic64_add
#define local64_sub	atomic64_sub

#define ARCH_PERFMON_EVENTSEL_UMASK	INTEL_ARCH_UNIT_MASK
#define X86_RAW_EVENT_MASK						\
	(INTEL_ARCH_EVENT_MASK | INTEL_ARCH_EDGE_MASK |			\
	 INTEL_ARCH_INV_MASK | INTEL_ARCH_CNT_MASK)

#define is_sampling_event(event)	((event)->attr.sample_period != 0)
#define x86_pmu_stop(event, flags)	x86_pmu_stop(event)
#define phi_knc_enable_all(added)	phi_knc_enable_all(void)

/* The x86 code configures and schedules events itself, and asks only for the raw bits. */
#define x86_pmu_hw_config(event)	0
#define PHI_GENERAL_COUNTERS(n)		.raw_event = phi_raw_event, .num_events = (n)

static u64 phi_raw_event(u64 config)
{
	return config & X86_RAW_EVENT_MASK;
}

#endif /* 2.6.34 */

#define has_branch_stack(event)		false

#define perf_sample_data_init(data, addr, last_period)			\
	do {								\
		perf_sample_data_init(data, addr);			\
		(data)->period = (last_period);				\
	} while (0)

/* 2.6.34 would write a sample for an event that only counts. The 1 says "in an NMI". */
static inline int phi_perf_event_overflow(struct perf_event *event,
					  struct perf_sample_data *data, struct pt_regs *regs)
{
	return is_sampling_event(event) && perf_event_overflow(event, 1, data, regs);
}

#define perf_event_overflow phi_perf_event_overflow

#define rdmsrq			rdmsrl
#define wrmsrq			wrmsrl
#define wrmsrq_safe(msr, value)	wrmsr_safe(msr, (u32)(value), (u64)(value) >> 32)
#define inc_perf_irq_stat()	inc_irq_stat(apic_perf_irqs)

/* There is no such method. arch_perf_update_userpage() extends the sign instead. */
static inline void phi_set_read_method(void (*read)(struct perf_event *)) { }

static inline int phi_perf_allow_cpu(struct perf_event *event)
{
	return perf_paranoid_cpu() && !capable(CAP_SYS_ADMIN) ? -EACCES : 0;
}

static inline void phi_allow_user_rdpmc(void)
{
	set_in_cr4(X86_CR4_PCE);
}

/* There are no format fields or aliases to fill. */
void __init phi_knc_sysfs_init(void) { }

/* NMIs go through the die chain. Only NMI_UNKNOWN is provided, for one handler. */
static int (*phi_unknown_nmi_handler)(unsigned int type, struct pt_regs *regs);

static int phi_die_notify(struct notifier_block *self, unsigned long reason, void *data)
{
	struct die_args *args = data;

	if (reason == DIE_NMIUNKNOWN && phi_unknown_nmi_handler(reason, args->regs))
		return NOTIFY_STOP;
	return NOTIFY_DONE;
}

static struct notifier_block phi_die_notifier = { .notifier_call = phi_die_notify };

#define register_nmi_handler(type, handler, flags, name)		\
	do {								\
		phi_unknown_nmi_handler = (handler);			\
		register_die_notifier(&phi_die_notifier);		\
	} while (0)

#endif
