/* SPDX-License-Identifier: GPL-2.0 */
/* What the rest of the kernel calls in the Xeon Phi PMU drivers. */
#ifndef _ASM_X86_PHI_PMU_H
#define _ASM_X86_PHI_PMU_H

#include <linux/errno.h>
#include <linux/types.h>

#include <asm/processor.h>

#define PHI_MODEL_KNL	0x57
#define PHI_MODEL_KNM	0x85

/* Knights Mill has the PMUs of Knights Landing, and counts as one. */
static inline bool phi_cpu_is_knl(void)
{
	const struct cpuinfo_x86 *cpu = &boot_cpu_data;

	return cpu->x86_vendor == X86_VENDOR_INTEL && cpu->x86 == 6 &&
	       (cpu->x86_model == PHI_MODEL_KNL || cpu->x86_model == PHI_MODEL_KNM);
}

/* False after phi_pmu=off. */
bool phi_pmu_enabled(void);

/* For /sys/kernel/phi_pmu; a back end calls these as it takes the PMU. */
void phi_pmu_set_chip(const char *chip);
void phi_pmu_add_ability(const char *word);

struct perf_event;

#ifdef CONFIG_PHI_PMU_KNL
/* For intel_pmu_init(), once it has read CPUID. True if the chip is ours. */
bool phi_knl_pmu_init(void);
bool phi_knl_pmu_active(void);
bool phi_knl_group_waits(struct perf_event *leader);
#else
static inline bool phi_knl_pmu_init(void) { return false; }
#endif

#ifdef CONFIG_PHI_PMU_KNC
int phi_knc_pmu_init(void);
#else
static inline int phi_knc_pmu_init(void) { return -ENODEV; }
#endif

#endif
