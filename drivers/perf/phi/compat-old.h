/* SPDX-License-Identifier: GPL-2.0 */
/* The shims that only Linux 3.10, RHEL 7 and RHEL 8 need. compat-old.mk has the probes. */
#ifndef PHI_UNCORE_COMPAT_OLD_H
#define PHI_UNCORE_COMPAT_OLD_H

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

/* RHEL 7 and 8 each have a lockdown of their own, and 3.10 has none. */
#ifndef HAVE_LOCKDOWN
#if defined(HAVE_KERNEL_IS_LOCKED_DOWN)
#define security_locked_down(reason)	kernel_is_locked_down("phi_uncore.ecam")
#elif defined(HAVE_SECURELEVEL)
#define security_locked_down(reason)	(get_securelevel() > 0)
#else
#define security_locked_down(reason)	0
#endif
#endif

/* Without this, as on RHEL 7.2, read() interrupts the event's CPU. */
#ifndef PERF_EV_CAP_READ_ACTIVE_PKG
#define phi_allow_read_on_any_cpu(event)	do { } while (0)
#endif

/* A kernel whose events cannot hold a module lets no module register a PMU. */
#ifndef HAVE_PMU_MODULE
#define phi_set_pmu_owner(pmu)		do { } while (0)
#endif

/* On 3.10 and RHEL 7, a grace period outlasts any cond_resched() that finds no other task. */
#ifndef HAVE_RCU_ALL_QS
#define phi_cond_resched()					\
	do {							\
		local_irq_disable();				\
		rcu_note_context_switch(smp_processor_id());	\
		local_irq_enable();				\
		cond_resched();					\
	} while (0)
#endif

/* The perf tool of 3.10 takes NAME.scale for an event, and gives up on the PMU. */
#ifdef PERF_TOOL_LACKS_SCALE
#define PHI_SHOW_SCALES		false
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
