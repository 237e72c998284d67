/* SPDX-License-Identifier: GPL-2.0 */
/* What the rest of the kernel asks about the Xeon Phi uncore driver. */
#ifndef _ASM_X86_PHI_UNCORE_H
#define _ASM_X86_PHI_UNCORE_H

#include <asm/phi_pmu.h>

/* True if this CPU's uncore belongs to phi_uncore, loaded or not. */
static inline bool phi_uncore_owns_boxes(void)
{
	return IS_ENABLED(CONFIG_PHI_PMU_UNCORE) && phi_cpu_is_knl() && phi_pmu_enabled();
}

#endif
