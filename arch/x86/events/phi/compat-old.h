/* SPDX-License-Identifier: GPL-2.0 */
/* The shims that only Linux 3.10 and RHEL 7 need. compat-old.mk has the probes. */
#ifndef PHI_COMPAT_OLD_H
#define PHI_COMPAT_OLD_H

#include <linux/irq_work.h>

/* Up to RHEL 7.1, the functions that find a constraint take no index. */
#ifndef PHI_HAVE_CONSTRAINT_INDEX
#define x86_get_event_constraints(cpuc, idx, event)	x86_get_event_constraints(cpuc, event)
#define intel_get_constraints(cpuc, idx, event)		intel_get_constraints(cpuc, event)
#define knl_get_constraints(cpuc, idx, event)		knl_get_constraints(cpuc, event)
#endif

/* Every 3.10 keeps these inside its LBR code. */
#ifndef PHI_HAVE_LBR_FORMATS
#define LBR_FORMAT_LIP		1
#define LBR_FORMAT_EIP_FLAGS	3
#endif

/* Up to RHEL 7.1, lbr_sel_map is indexed by a branch type, not by its bit number. */
#ifdef PHI_HAVE_BRANCH_SHIFTS
#define LBR_SEL_INDEX(type)	PERF_SAMPLE_BRANCH_##type##_SHIFT
#else
#define LBR_SEL_INDEX(type)	PERF_SAMPLE_BRANCH_##type
#endif

/* Up to RHEL 7.1, the flag and its field have other names. */
#ifndef PHI_HAVE_PMU_FLAGS
#define x86_pmu_set_no_ht_sharing()	(x86_pmu.er_flags |= ERF_NO_HT_SHARING)
#endif

/* Up to RHEL 7.1. This serves one work for each CPU, whose senders exclude one another. */
#ifndef PHI_HAVE_IRQ_WORK_QUEUE_ON
#ifndef PHI_HAVE_CALL_ASYNC
#define smp_call_function_single_async(cpu, call)	__smp_call_function_single(cpu, call, 0)
#endif

static inline void phi_queue_irq_work_here(void *work)
{
	irq_work_queue(work);
}

static inline void irq_work_queue_on(struct irq_work *work, int cpu)
{
	static struct call_single_data calls[NR_CPUS];

	if (cpu == smp_processor_id()) {
		irq_work_queue(work);
	} else if (!calls[cpu].flags) {
		calls[cpu].func = phi_queue_irq_work_here;
		calls[cpu].info = work;
		smp_call_function_single_async(cpu, &calls[cpu]);
	}
}
#endif

/* Every 3.10 takes a list of events, where later kernels take a list of groups. */
#ifndef PHI_HAVE_ATTR_UPDATE
#define x86_pmu_add_events_group(group)	({ x86_pmu.cpu_events = (group)->attrs; 0; })
#endif

/* The series adds the function. A public header must not change, for the sake of kABI. */
#ifndef PHI_HAVE_PMU_RESCHED
void perf_pmu_resched(struct pmu *pmu);
#endif

#endif
