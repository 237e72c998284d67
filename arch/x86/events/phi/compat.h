/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The private header of the x86 perf code, with the newest kernel's names for
 * what has been renamed. The PHI_HAVE_ macros come from the probes in Makefile.
 */
#ifndef PHI_COMPAT_H
#define PHI_COMPAT_H

#include <linux/perf_event.h>
#include <linux/slab.h>
#include <linux/syscore_ops.h>
#include <linux/types.h>

#ifdef PHI_HAVE_CPUID_API
#include <asm/cpuid/api.h>
#endif

#include "perf_event.h"

#ifdef PHI_HAVE_COMPAT_OLD
#include "compat-old.h"
#endif

#ifndef PHI_HAVE_MSRQ
#define rdmsrq			rdmsrl
#define wrmsrq			wrmsrl
#define rdmsrq_safe		rdmsrl_safe
#define wrmsrq_safe(msr, value)	wrmsrl_safe(msr, (u64)(value))
#endif

#ifdef PHI_HAVE_DS_PEBS
#define x86_pmu_has_pebs()	(x86_pmu.ds_pebs)
#else
#define x86_pmu_has_pebs()	(x86_pmu.pebs)
#endif

/* A syscore was its own operations, which took no argument. */
#ifdef PHI_HAVE_SYSCORE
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
#endif

#ifndef x86_pmu_set_no_ht_sharing
#define x86_pmu_set_no_ht_sharing()	(x86_pmu.flags |= PMU_FL_NO_HT_SHARING)
#endif

#ifndef x86_pmu_add_events_group
static inline int x86_pmu_add_events_group(const struct attribute_group *group)
{
	const struct attribute_group **old = x86_pmu.attr_update, **groups;
	int count = 0;

	while (old && old[count])
		count++;

	groups = kcalloc(count + 2, sizeof(*groups), GFP_KERNEL);
	if (!groups)
		return -ENOMEM;

	memcpy(groups, old, count * sizeof(*groups));
	groups[count] = group;
	x86_pmu.attr_update = groups;
	return 0;
}
#endif

#endif
