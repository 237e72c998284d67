/* SPDX-License-Identifier: GPL-2.0 */
/* What older or unpatched kernels lack. The Makefile probes for the HAVE_ macros. */
#ifndef PHI_UNCORE_COMPAT_H
#define PHI_UNCORE_COMPAT_H

#include <linux/bitops.h>
#include <linux/cpu.h>
#include <linux/module.h>
#include <linux/perf_event.h>
#include <linux/security.h>
#include <linux/sysfs.h>

#include <asm/cpu_device_id.h>

/* An unpatched kernel has no phi_pmu= parameter. */
#ifdef HAVE_PHI_PMU_PARAM
#include <asm/phi_pmu.h>
#else
#define phi_pmu_enabled()	true
#endif

/* 3.10, up to RHEL 7.0 */
#ifndef GENMASK_ULL
#define BIT_ULL(bit)		(1ULL << (bit))
#define GENMASK_ULL(high, low)	(~0ULL << (low) & ~0ULL >> (63 - (high)))
#endif

/* 3.10, up to RHEL 7.1 */
#ifndef READ_ONCE
#define READ_ONCE(variable)		ACCESS_ONCE(variable)
#define WRITE_ONCE(variable, value)	(ACCESS_ONCE(variable) = (value))
#endif

/* 3.10, up to RHEL 7.0. These serve an int. */
#ifndef smp_store_release
/* x86 lets no store pass an earlier access, so only the compiler is held back. */
#define smp_store_release(pointer, value)		\
	do {						\
		barrier();				\
		WRITE_ONCE(*(pointer), value);		\
	} while (0)

/* Nor does it let an access pass an earlier load. */
#define smp_load_acquire(pointer)			\
	({						\
		int loaded = READ_ONCE(*(pointer));	\
							\
		barrier();				\
		loaded;					\
	})
#endif

/* 3.10 and RHEL 7 */
#ifndef HAVE_SYSFS_EMIT
#define sysfs_emit(page, ...)	scnprintf(page, PAGE_SIZE, __VA_ARGS__)
#endif

#ifndef X86_MATCH_VENDOR_FAM_MODEL
#define X86_MATCH_VENDOR_FAM_MODEL(vendor, family, model, data)	\
	{ X86_VENDOR_##vendor, family, model, X86_FEATURE_ANY }
/* MODULE_DEVICE_TABLE() derives this name, and newer compilers want the type to exist. */
#define x86cpu_device_id	x86_cpu_id
#endif

#ifndef for_each_sibling_event
#define for_each_sibling_event(sibling, leader)	\
	list_for_each_entry(sibling, &(leader)->sibling_list, group_entry)
#endif

/* RHEL 7 calls lockdown a secure level, and 3.10 has neither. */
#if defined(HAVE_SECURELEVEL) && !defined(HAVE_LOCKDOWN)
#define security_locked_down(reason)	(get_securelevel() > 0)
#elif !defined(HAVE_LOCKDOWN)
#define security_locked_down(reason)	0
#endif

/* Without this, as on RHEL 7.2, read() interrupts the event's CPU. */
static inline void phi_allow_read_on_any_cpu(struct perf_event *event)
{
#ifdef PERF_EV_CAP_READ_ACTIVE_PKG
	event->event_caps |= PERF_EV_CAP_READ_ACTIVE_PKG;
#endif
}

/* A kernel whose events cannot hold a module lets no module register a PMU. */
static inline void phi_set_pmu_owner(struct pmu *pmu)
{
#ifdef HAVE_PMU_MODULE
	pmu->module = THIS_MODULE;
#endif
}

/* On 3.10 and RHEL 7, a grace period outlasts any cond_resched() that finds no other task. */
static inline void phi_cond_resched(void)
{
#ifndef HAVE_RCU_ALL_QS
	local_irq_disable();
	rcu_note_context_switch(smp_processor_id());
	local_irq_enable();
#endif
	cond_resched();
}

/* The perf tool of 3.10 takes NAME.scale for an event, and gives up on the PMU. */
#ifdef PERF_TOOL_LACKS_SCALE
#define PHI_SHOW_SCALES		false
#else
#define PHI_SHOW_SCALES		true
#endif

/* 3.10 and RHEL 7 have notifiers. This serves one caller, with a teardown alone. */
#ifndef HAVE_CPUHP
#define CPUHP_AP_ONLINE_DYN	0

struct phi_cpu_notifier {
	struct notifier_block block;
	int (*teardown)(unsigned int cpu);
};

static inline int phi_cpu_notify(struct notifier_block *block, unsigned long action, void *cpu)
{
	if ((action & ~CPU_TASKS_FROZEN) == CPU_DOWN_PREPARE)
		container_of(block, struct phi_cpu_notifier, block)->teardown((long)cpu);
	return NOTIFY_OK;
}

static inline struct phi_cpu_notifier *phi_cpu_notifier(void)
{
	/* Ahead of the perf core, which drops the events that are left on the CPU. */
	static struct phi_cpu_notifier notifier = {
		.block = { .notifier_call = phi_cpu_notify, .priority = CPU_PRI_PERF + 1 },
	};

	return &notifier;
}

static inline int cpuhp_setup_state_nocalls(int state, const char *name, void *startup,
					    int (*teardown)(unsigned int cpu))
{
	phi_cpu_notifier()->teardown = teardown;
	return register_cpu_notifier(&phi_cpu_notifier()->block);
}

static inline void cpuhp_remove_state_nocalls(int state)
{
	unregister_cpu_notifier(&phi_cpu_notifier()->block);
}

#define cpus_read_lock		get_online_cpus
#define cpus_read_unlock	put_online_cpus
#endif

#endif
