/* SPDX-License-Identifier: GPL-2.0 */
/* The PMU of each hardware thread of Knights Corner. */
#ifndef PHI_KNC_H
#define PHI_KNC_H

#include <asm/msr-index.h>

#define KNC_FAMILY		0x0b
#define KNC_MODEL		0x01

#define KNC_COUNTERS		2

#ifndef MSR_KNC_PERFCTR0
#define MSR_KNC_PERFCTR0	0x20
#define MSR_KNC_EVNTSEL0	0x28
#endif

/* These have a bit for each counter. */
#define MSR_KNC_SPFLT_CONTROL	0x2c	/* the SPFLT instruction may pause it */
#define MSR_KNC_GLOBAL_STATUS	0x2d	/* it has overflowed */
#define MSR_KNC_GLOBAL_OVF_CTRL	0x2e	/* clears its status */
#define MSR_KNC_GLOBAL_CTRL	0x2f	/* it runs, if its select says so too */
#define KNC_ALL_COUNTERS	((1U << KNC_COUNTERS) - 1)

void phi_knc_events_init(void);
void phi_knc_sysfs_init(void);

#endif
