// SPDX-License-Identifier: GPL-2.0
/* The events of Knights Landing and Knights Mill: perf's cache events, and names. */

#include <linux/device.h>
#include <linux/init.h>

#include "knl.h"

#define KNL_ALL_LOADS		KNL_EVENT(0x04, 0x40)
#define KNL_ALL_STORES		KNL_EVENT(0x04, 0x80)
#define KNL_L1_MISS_LOADS	KNL_EVENT(0x04, 0x01)
#define KNL_DTLB_MISS_LOADS	KNL_EVENT(0x04, 0x08)
#define KNL_I_SIDE_WALKS	(KNL_EVENT(0x05, 0x02) | ARCH_PERFMON_EVENTSEL_EDGE)
#define KNL_ICACHE_ACCESSES	KNL_EVENT(0x80, 0x03)
#define KNL_ICACHE_MISSES	KNL_EVENT(0x80, 0x02)
#define KNL_INSTRUCTIONS	KNL_EVENT(0xc0, 0x00)
#define KNL_BRANCHES		KNL_EVENT(0xc4, 0x00)
#define KNL_BRANCH_MISSES	KNL_EVENT(0xc5, 0x00)

/* As in perf's list. Bit 4 either means data, as it once did, or does nothing. */
#define KNL_REQ_PF_L2		(KNL_REQ_PF_L2_DATA_RD | KNL_REQ_PF_L2_RFO | KNL_REQ_PF_L2_CODE_RD)
#define KNL_RSP_MEMORY		(KNL_RSP_MCDRAM | KNL_RSP_DDR | KNL_RSP_SNOOP_MEMORY)
#define KNL_RSP_L2_MISS		(KNL_RSP_MEMORY | KNL_RSP_NEAR_TILE | KNL_RSP_SNOOP_FORWARDED)

struct knl_cache_event {
	u8	cache, op, result;
	u32	config;
	u64	offcore;
};

#define KNL_CACHE(cache, op, result, config)					\
	{ C(cache), C(OP_##op), C(RESULT_##result), config, 0 }
#define KNL_CACHE_OFFCORE(cache, op, result, value)				\
	{ C(cache), C(OP_##op), C(RESULT_##result), KNL_OFFCORE_RESPONSE_0, value }

/* A "far" response comes from another quadrant, not another node: no node misses. */
static const struct knl_cache_event knl_cache_events[] __initconst = {
	KNL_CACHE(L1D, READ, ACCESS, KNL_ALL_LOADS),
	KNL_CACHE(L1D, READ, MISS, KNL_L1_MISS_LOADS),
	KNL_CACHE(L1D, WRITE, ACCESS, KNL_ALL_STORES),
	KNL_CACHE(L1I, READ, ACCESS, KNL_ICACHE_ACCESSES),
	KNL_CACHE(L1I, READ, MISS, KNL_ICACHE_MISSES),
	KNL_CACHE(DTLB, READ, ACCESS, KNL_ALL_LOADS),
	KNL_CACHE(DTLB, READ, MISS, KNL_DTLB_MISS_LOADS),
	KNL_CACHE(DTLB, WRITE, ACCESS, KNL_ALL_STORES),
	KNL_CACHE(ITLB, READ, ACCESS, KNL_INSTRUCTIONS),
	KNL_CACHE(ITLB, READ, MISS, KNL_I_SIDE_WALKS),
	KNL_CACHE(BPU, READ, ACCESS, KNL_BRANCHES),
	KNL_CACHE(BPU, READ, MISS, KNL_BRANCH_MISSES),
	KNL_CACHE_OFFCORE(LL, READ, ACCESS, KNL_REQ_DEMAND_DATA_RD | KNL_RSP_ANY),
	KNL_CACHE_OFFCORE(LL, READ, MISS, KNL_REQ_DEMAND_DATA_RD | KNL_RSP_L2_MISS),
	KNL_CACHE_OFFCORE(LL, WRITE, ACCESS, KNL_REQ_DEMAND_RFO | KNL_RSP_ANY),
	KNL_CACHE_OFFCORE(LL, WRITE, MISS, KNL_REQ_DEMAND_RFO | KNL_RSP_L2_MISS),
	KNL_CACHE_OFFCORE(LL, PREFETCH, ACCESS, KNL_REQ_PF_L2 | KNL_RSP_ANY),
	KNL_CACHE_OFFCORE(LL, PREFETCH, MISS, KNL_REQ_PF_L2 | KNL_RSP_L2_MISS),
	KNL_CACHE_OFFCORE(NODE, READ, ACCESS, KNL_REQ_DEMAND_DATA_RD | KNL_RSP_MEMORY),
	KNL_CACHE_OFFCORE(NODE, WRITE, ACCESS, KNL_REQ_DEMAND_RFO | KNL_RSP_MEMORY),
	KNL_CACHE_OFFCORE(NODE, PREFETCH, ACCESS, KNL_REQ_PF_L2 | KNL_RSP_MEMORY),
};

#define KNL_ALIAS(name, terms)							\
	{ .attr = __ATTR(name, 0444, events_sysfs_show, NULL), .event_str = terms }
#define KNL_OFFCORE_ALIAS(name, value)						\
	KNL_ALIAS(offcore_response_##name, "event=0xb7,umask=0x01,offcore_rsp=" #value)

/* Intel's names, without the dot, which the perf of a 3.10 kernel cannot parse. */
static struct perf_pmu_events_attr knl_aliases[] = {
	KNL_ALIAS(baclears_all, "event=0xe6,umask=0x01"),
	KNL_ALIAS(baclears_cond, "event=0xe6,umask=0x10"),
	KNL_ALIAS(baclears_return, "event=0xe6,umask=0x08"),
	KNL_ALIAS(br_inst_retired_all_branches, "event=0xc4,umask=0x00"),
	KNL_ALIAS(br_inst_retired_call, "event=0xc4,umask=0xf9"),
	KNL_ALIAS(br_inst_retired_far_branch, "event=0xc4,umask=0xbf"),
	KNL_ALIAS(br_inst_retired_ind_call, "event=0xc4,umask=0xfb"),
	KNL_ALIAS(br_inst_retired_jcc, "event=0xc4,umask=0x7e"),
	KNL_ALIAS(br_inst_retired_non_return_ind, "event=0xc4,umask=0xeb"),
	KNL_ALIAS(br_inst_retired_rel_call, "event=0xc4,umask=0xfd"),
	KNL_ALIAS(br_inst_retired_return, "event=0xc4,umask=0xf7"),
	KNL_ALIAS(br_inst_retired_taken_jcc, "event=0xc4,umask=0xfe"),
	KNL_ALIAS(br_misp_retired_all_branches, "event=0xc5,umask=0x00"),
	KNL_ALIAS(br_misp_retired_call, "event=0xc5,umask=0xf9"),
	KNL_ALIAS(br_misp_retired_far_branch, "event=0xc5,umask=0xbf"),
	KNL_ALIAS(br_misp_retired_ind_call, "event=0xc5,umask=0xfb"),
	KNL_ALIAS(br_misp_retired_jcc, "event=0xc5,umask=0x7e"),
	KNL_ALIAS(br_misp_retired_non_return_ind, "event=0xc5,umask=0xeb"),
	KNL_ALIAS(br_misp_retired_rel_call, "event=0xc5,umask=0xfd"),
	KNL_ALIAS(br_misp_retired_return, "event=0xc5,umask=0xf7"),
	KNL_ALIAS(br_misp_retired_taken_jcc, "event=0xc5,umask=0xfe"),
	KNL_ALIAS(core_reject_l2q_all, "event=0x31,umask=0x00"),
	KNL_ALIAS(cpu_clk_unhalted_ref, "event=0x3c,umask=0x01"),
	KNL_ALIAS(cpu_clk_unhalted_ref_tsc, "event=0x00,umask=0x03"),
	KNL_ALIAS(cpu_clk_unhalted_thread_p, "event=0x3c,umask=0x00"),
	KNL_ALIAS(cycles_div_busy_all, "event=0xcd,umask=0x01"),
	KNL_ALIAS(fetch_stall_icache_fill_pending_cycles, "event=0x86,umask=0x04"),
	KNL_ALIAS(icache_accesses, "event=0x80,umask=0x03"),
	KNL_ALIAS(icache_hit, "event=0x80,umask=0x01"),
	KNL_ALIAS(icache_misses, "event=0x80,umask=0x02"),
	KNL_ALIAS(inst_retired_any_p, "event=0xc0,umask=0x00"),
	KNL_ALIAS(l2_requests_miss, "event=0x2e,umask=0x41"),
	KNL_ALIAS(l2_requests_reference, "event=0x2e,umask=0x4f"),
	KNL_ALIAS(l2_requests_reject_all, "event=0x30,umask=0x00"),
	KNL_ALIAS(machine_clears_all, "event=0xc3,umask=0x08"),
	KNL_ALIAS(machine_clears_fp_assist, "event=0xc3,umask=0x04"),
	KNL_ALIAS(machine_clears_memory_ordering, "event=0xc3,umask=0x02"),
	KNL_ALIAS(machine_clears_smc, "event=0xc3,umask=0x01"),
	KNL_ALIAS(mem_uops_retired_all_loads, "event=0x04,umask=0x40"),
	KNL_ALIAS(mem_uops_retired_all_stores, "event=0x04,umask=0x80"),
	KNL_ALIAS(mem_uops_retired_dtlb_miss_loads, "event=0x04,umask=0x08"),
	KNL_ALIAS(mem_uops_retired_hitm, "event=0x04,umask=0x20"),
	KNL_ALIAS(mem_uops_retired_l1_miss_loads, "event=0x04,umask=0x01"),
	KNL_ALIAS(mem_uops_retired_l2_hit_loads, "event=0x04,umask=0x02"),
	KNL_ALIAS(mem_uops_retired_l2_miss_loads, "event=0x04,umask=0x04"),
	KNL_ALIAS(mem_uops_retired_utlb_miss_loads, "event=0x04,umask=0x10"),
	KNL_ALIAS(ms_decoded_ms_entry, "event=0xe7,umask=0x01"),
	KNL_ALIAS(no_alloc_cycles_all, "event=0xca,umask=0x7f"),
	KNL_ALIAS(no_alloc_cycles_mispredicts, "event=0xca,umask=0x04"),
	KNL_ALIAS(no_alloc_cycles_not_delivered, "event=0xca,umask=0x90"),
	KNL_ALIAS(no_alloc_cycles_rat_stall, "event=0xca,umask=0x20"),
	KNL_ALIAS(no_alloc_cycles_rob_full, "event=0xca,umask=0x01"),
	KNL_ALIAS(page_walks_cycles, "event=0x05,umask=0x03"),
	KNL_ALIAS(page_walks_d_side_cycles, "event=0x05,umask=0x01"),
	KNL_ALIAS(page_walks_d_side_walks, "event=0x05,umask=0x01,edge=1"),
	KNL_ALIAS(page_walks_i_side_cycles, "event=0x05,umask=0x02"),
	KNL_ALIAS(page_walks_i_side_walks, "event=0x05,umask=0x02,edge=1"),
	KNL_ALIAS(page_walks_walks, "event=0x05,umask=0x03,edge=1"),
	KNL_ALIAS(recycleq_any_ld, "event=0x03,umask=0x40"),
	KNL_ALIAS(recycleq_any_st, "event=0x03,umask=0x80"),
	KNL_ALIAS(recycleq_ld_block_st_forward, "event=0x03,umask=0x01"),
	KNL_ALIAS(recycleq_ld_block_std_notready, "event=0x03,umask=0x02"),
	KNL_ALIAS(recycleq_ld_splits, "event=0x03,umask=0x08"),
	KNL_ALIAS(recycleq_lock, "event=0x03,umask=0x10"),
	KNL_ALIAS(recycleq_st_splits, "event=0x03,umask=0x04"),
	KNL_ALIAS(recycleq_sta_full, "event=0x03,umask=0x20"),
	KNL_ALIAS(rs_full_stall_all, "event=0xcb,umask=0x1f"),
	KNL_ALIAS(rs_full_stall_mec, "event=0xcb,umask=0x01"),
	KNL_ALIAS(uops_retired_all, "event=0xc2,umask=0x10"),
	KNL_ALIAS(uops_retired_ms, "event=0xc2,umask=0x01"),
	KNL_ALIAS(uops_retired_packed_simd, "event=0xc2,umask=0x40"),
	KNL_ALIAS(uops_retired_scalar_simd, "event=0xc2,umask=0x20"),
	KNL_OFFCORE_ALIAS(any_request_any_response, 0x18000),
	KNL_OFFCORE_ALIAS(any_request_ddr, 0x181808000),
	KNL_OFFCORE_ALIAS(any_request_mcdram, 0x180608000),
	KNL_OFFCORE_ALIAS(any_request_outstanding, 0x4000008000),
	KNL_OFFCORE_ALIAS(demand_data_rd_any_response, 0x10001),
	KNL_OFFCORE_ALIAS(demand_data_rd_ddr, 0x181800001),
	KNL_OFFCORE_ALIAS(demand_data_rd_mcdram, 0x180600001),
	KNL_OFFCORE_ALIAS(demand_data_rd_outstanding, 0x4000000001),
	KNL_OFFCORE_ALIAS(demand_rfo_any_response, 0x10002),
	KNL_OFFCORE_ALIAS(demand_rfo_ddr, 0x181800002),
	KNL_OFFCORE_ALIAS(demand_rfo_mcdram, 0x180600002),
	KNL_OFFCORE_ALIAS(demand_rfo_outstanding, 0x4000000002),
};

static struct attribute *knl_alias_attrs[ARRAY_SIZE(knl_aliases) + 1];

static const struct attribute_group knl_alias_group = {
	.name	= "events",
	.attrs	= knl_alias_attrs,
};

int __init knl_events_init(void)
{
	unsigned int i;

	memset(hw_cache_event_ids, 0, sizeof(hw_cache_event_ids));
	memset(hw_cache_extra_regs, 0, sizeof(hw_cache_extra_regs));
	for (i = 0; i < ARRAY_SIZE(knl_cache_events); i++) {
		const struct knl_cache_event *event = &knl_cache_events[i];

		hw_cache_event_ids[event->cache][event->op][event->result] = event->config;
		hw_cache_extra_regs[event->cache][event->op][event->result] = event->offcore;
	}

	for (i = 0; i < ARRAY_SIZE(knl_aliases); i++)
		knl_alias_attrs[i] = &knl_aliases[i].attr.attr;

	return x86_pmu_add_events_group(&knl_alias_group);
}
