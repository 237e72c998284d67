/* SPDX-License-Identifier: GPL-2.0 */
/* The core PMU of Knights Landing and Knights Mill. */
#ifndef PHI_KNL_H
#define PHI_KNL_H

#include "compat.h"

#define KNL_GENERAL_COUNTERS		2
#define KNL_FIXED_COUNTERS		3

#define KNL_EVENT(event, umask)		((umask) << 8 | (event))

/* The umask picks the MSR that says what this event counts. */
#define KNL_OFFCORE_EVENT		0xb7
#define KNL_OFFCORE_RESPONSE_0		KNL_EVENT(KNL_OFFCORE_EVENT, 0x01)
#define KNL_OFFCORE_RESPONSE_1		KNL_EVENT(KNL_OFFCORE_EVENT, 0x02)

/* MSR_OFFCORE_RSP_0 and _1: which requests to count... */
#define KNL_REQ_DEMAND_DATA_RD		(1ULL << 0)
#define KNL_REQ_DEMAND_RFO		(1ULL << 1)
#define KNL_REQ_PF_L2_DATA_RD		(1ULL << 4)	/* since made reserved */
#define KNL_REQ_PF_L2_RFO		(1ULL << 5)
#define KNL_REQ_PF_L2_CODE_RD		(1ULL << 6)
#define KNL_REQ_PARTIAL_WRITES		(1ULL << 8)
#define KNL_REQ_FULL_STREAMING_STORES	(1ULL << 11)
#define KNL_REQ_PART_STREAMING_STORES	(1ULL << 14)
#define KNL_REQ_ANY			(1ULL << 15)
#define KNL_REQ_MASK			0xffffULL

/* ...and who must have answered them. */
#define KNL_RSP_ANY			(1ULL << 16)
#define KNL_RSP_NON_DRAM		(1ULL << 17)
#define KNL_RSP_NEAR_TILE		(3ULL << 19)
#define KNL_RSP_MCDRAM			(3ULL << 21)	/* near, far; also a far tile */
#define KNL_RSP_DDR			(3ULL << 23)	/* near, far */
#define KNL_RSP_THIS_TILE		(0xfULL << 25)	/* in state M, E, S, F */
#define KNL_RSP_SNOOP_MEMORY		(3ULL << 31)	/* near, far */
#define KNL_RSP_SNOOP_RETIRED		(3ULL << 33)	/* since made reserved */
#define KNL_RSP_SNOOP_FORWARDED		(3ULL << 35)	/* from state E or F, M */
#define KNL_RSP_SNOOP_NON_DRAM		(1ULL << 37)
#define KNL_RSP_OUTSTANDING		(1ULL << 38)

#define KNL_OFFCORE_MSR_0_ONLY		KNL_RSP_OUTSTANDING
#define KNL_OFFCORE_MSR_1_ONLY		(KNL_REQ_PARTIAL_WRITES |		\
					 KNL_REQ_FULL_STREAMING_STORES |	\
					 KNL_REQ_PART_STREAMING_STORES)

static inline bool knl_is_offcore(struct perf_event *event)
{
	return event->hw.extra_reg.reg;
}

bool knl_msr_works(unsigned int msr, u64 valid);
int knl_events_init(void);
void knl_suspend_init(void);

bool knl_offcore_init(void);
int knl_offcore_config(struct perf_event *event);
struct event_constraint *knl_offcore_constraint(struct cpu_hw_events *cpuc,
						struct perf_event *event);
int knl_offcore_schedule(struct cpu_hw_events *cpuc, int n, int *assign);
void knl_offcore_put(struct cpu_hw_events *cpuc, struct perf_event *event);

void intel_pmu_lbr_init_knl(void);

#endif
