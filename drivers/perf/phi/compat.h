/* SPDX-License-Identifier: GPL-2.0 */
/* The newest kernel's names for what has been renamed. The Makefile probes for the HAVE_ macros. */
#ifndef PHI_UNCORE_COMPAT_H
#define PHI_UNCORE_COMPAT_H

#include <linux/bitops.h>
#include <linux/cpu.h>
#include <linux/module.h>
#include <linux/perf_event.h>
#include <linux/security.h>
#include <linux/syscore_ops.h>
#include <linux/sysfs.h>

#include <asm/cpu_device_id.h>
#include <asm/msr.h>

#ifdef HAVE_COMPAT_OLD
#include "compat-old.h"
#endif

/* An unpatched kernel has no phi_pmu= parameter. */
#ifdef HAVE_PHI_PMU_PARAM
#include <asm/phi_pmu.h>
#else
#define phi_pmu_enabled()	true
#endif

#ifndef HAVE_MSRQ
#define rdmsrq_safe		rdmsrl_safe
#define wrmsrq_safe(msr, value)	wrmsrl_safe(msr, (u64)(value))
#endif

/* The value and the error have changed places, under the same name. */
static __always_inline int phi_native_read_msr(u32 msr, u64 *value)
{
#ifdef HAVE_NATIVE_MSR_ERRNO
	return native_read_msr_safe(msr, value);
#else
	int error;

	*value = native_read_msr_safe(msr, &error);
	return error;
#endif
}

#ifndef HAVE_HRTIMER_SETUP
static inline void hrtimer_setup(struct hrtimer *timer,
				 enum hrtimer_restart (*function)(struct hrtimer *),
				 clockid_t clock, enum hrtimer_mode mode)
{
	hrtimer_init(timer, clock, mode);
	timer->function = function;
}
#endif

/* A syscore was its own operations, which took no argument. */
#ifdef HAVE_SYSCORE
#define PHI_DEFINE_SYSCORE(name, on_suspend, on_resume)				\
	static const struct syscore_ops name##_ops = {				\
		.suspend = on_suspend, .resume = on_resume			\
	};									\
	static struct syscore name = { .ops = &name##_ops }
#else
#define PHI_DEFINE_SYSCORE(name, on_suspend, on_resume)				\
	static int name##_suspend(void) { return on_suspend(NULL); }		\
	static void name##_resume(void) { on_resume(NULL); }			\
	static struct syscore_ops name = {					\
		.suspend = name##_suspend, .resume = name##_resume		\
	}
#define register_syscore	register_syscore_ops
#define unregister_syscore	unregister_syscore_ops
#endif

/* compat-old.h may have its own version of these. */
#ifndef phi_allow_read_on_any_cpu
#define phi_allow_read_on_any_cpu(event)	((event)->event_caps |= PERF_EV_CAP_READ_ACTIVE_PKG)
#endif

#ifndef phi_set_pmu_owner
#define phi_set_pmu_owner(pmu)			((pmu)->module = THIS_MODULE)
#endif

#ifndef phi_cond_resched
#define phi_cond_resched()			cond_resched()
#endif

#ifndef PHI_SHOW_SCALES
#define PHI_SHOW_SCALES				true
#endif

#endif
