// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* All of Knights Corner's events. They are here because a card has no libpfm4. */
#include <linux/perf_event.h>

#include "sources.h"

static const struct {
	uint16_t code;
	const char *name, *meaning;
} events[] = {
	{ 0x0000, "DATA_READ", "data reads that hit L1" },
	{ 0x0001, "DATA_WRITE", "data writes that hit L1" },
	{ 0x0002, "DATA_PAGE_WALK", "data accesses that miss the L1 TLB" },
	{ 0x0003, "DATA_READ_MISS", "data reads that miss L1" },
	{ 0x0004, "DATA_WRITE_MISS", "data writes that miss L1" },
	{ 0x0006, "DATA_CACHE_LINES_WRITTEN_BACK", "dirty lines that leave the data cache" },
	{ 0x0009, "MEMORY_ACCESSES_IN_BOTH_PIPES", "memory accesses paired in the two pipes" },
	{ 0x000a, "BANK_CONFLICTS", "conflicts between accesses to one cache bank" },
	{ 0x000c, "CODE_READ", "instruction fetches" },
	{ 0x000d, "CODE_PAGE_WALK", "instruction fetches that miss the L1 TLB" },
	{ 0x000e, "CODE_CACHE_MISS", "instruction fetches that miss L1" },
	{ 0x0011, "L1_DATA_PF1", "software prefetches into L1" },
	{ 0x0012, "BRANCHES", "branches, taken or not" },
	{ 0x0015, "PIPELINE_FLUSHES", "flushes of the pipeline" },
	{ 0x0016, "INSTRUCTIONS_EXECUTED", "instructions, in both pipes" },
	{ 0x0017, "INSTRUCTIONS_EXECUTED_V_PIPE", "instructions in the second pipe" },
	{ 0x001c, "L1_DATA_PF1_MISS", "software prefetches into L1 that miss it" },
	{ 0x001e, "L1_DATA_PF1_DROP", "software prefetches into L1 that are dropped" },
	{ 0x001f, "PIPELINE_AGI_STALLS", "stalls that wait for an address register" },
	{ 0x0020, "L1_DATA_HIT_INFLIGHT_PF1", "accesses to a line that a prefetch is bringing to L1" },
	{ 0x0021, "PIPELINE_SG_AGI_STALLS", "address stalls of scatters and gathers" },
	{ 0x0028, "DATA_READ_OR_WRITE", "data reads and writes, hit or miss" },
	{ 0x0029, "DATA_READ_MISS_OR_WRITE_MISS", "data reads and writes that miss L1" },
	{ 0x002a, "CPU_CLK_UNHALTED", "core cycles while not halted" },
	{ 0x002b, "BRANCHES_MISPREDICTED", "mispredicted branches" },
	{ 0x002c, "MICROCODE_CYCLES", "cycles in microcode" },
	{ 0x002d, "FE_STALLED", "cycles in which the front end is stalled" },
	{ 0x002e, "EXEC_STAGE_CYCLES", "cycles in which the execute stage does its work" },
	{ 0x0037, "L1_DATA_PF2", "software prefetches into L2, as L1 sees them" },
	{ 0x0038, "L2_DATA_PF1_MISS", "software prefetches into L1 that miss L2" },
	{ 0x003a, "LONG_DATA_PAGE_WALK", "data accesses that miss the L2 TLB" },
	{ 0x003b, "LONG_CODE_PAGE_WALK", "instruction fetches that miss the L2 TLB" },
	{ 0x10c3, "HWP_L2HIT", "hardware prefetches that hit L2" },
	{ 0x10c4, "HWP_L2MISS", "hardware prefetches that miss L2" },
	{ 0x10c8, "L2_READ_HIT_E", "reads that hit an exclusive line in L2" },
	{ 0x10c9, "L2_READ_HIT_M", "reads that hit a modified line in L2" },
	{ 0x10ca, "L2_READ_HIT_S", "reads that hit a shared line in L2" },
	{ 0x10cb, "L2_READ_MISS", "reads that miss L2" },
	{ 0x10cc, "L2_WRITE_HIT", "writes that hit L2" },
	{ 0x10ce, "L2_STRONGLY_ORDERED_STREAMING_VSTORES_MISS",
	  "strongly ordered streaming vector stores that miss L2" },
	{ 0x10cf, "L2_WEAKLY_ORDERED_STREAMING_VSTORE_MISS",
	  "weakly ordered streaming vector stores that miss L2" },
	{ 0x10d7, "L2_VICTIM_REQ_WITH_DATA", "modified lines that L2 evicts" },
	{ 0x10e3, "SNP_HITM_BUNIT", "snoops that find the line modified in the bus unit" },
	{ 0x10e6, "SNP_HIT_L2", "snoops that hit L2" },
	{ 0x10e7, "SNP_HITM_L2", "snoops that find the line modified in L2" },
	{ 0x10f0, "L2_CODE_READ_MISS_CACHE_FILL", "code misses of L2 that another cache fills" },
	{ 0x10f1, "L2_DATA_READ_MISS_CACHE_FILL", "read misses of L2 that another cache fills" },
	{ 0x10f2, "L2_DATA_WRITE_MISS_CACHE_FILL", "write misses of L2 that another cache fills" },
	{ 0x10f5, "L2_CODE_READ_MISS_MEM_FILL", "code misses of L2 that memory fills" },
	{ 0x10f6, "L2_DATA_READ_MISS_MEM_FILL", "read misses of L2 that memory fills" },
	{ 0x10f7, "L2_DATA_WRITE_MISS_MEM_FILL", "write misses of L2 that memory fills" },
	{ 0x10fc, "L2_DATA_PF2", "software prefetches into L2" },
	{ 0x10fd, "L2_DATA_PF2_DROP", "software prefetches into L2 that are dropped" },
	{ 0x10fe, "L2_DATA_PF2_MISS", "software prefetches into L2 that miss it" },
	{ 0x10ff, "L2_DATA_HIT_INFLIGHT_PF2", "accesses to a line that a prefetch is bringing to L2" },
	{ 0x2000, "VPU_DATA_READ", "vector reads" },
	{ 0x2001, "VPU_DATA_WRITE", "vector writes" },
	{ 0x2003, "VPU_DATA_READ_MISS", "vector reads that miss L1" },
	{ 0x2004, "VPU_DATA_WRITE_MISS", "vector writes that miss L1" },
	{ 0x2005, "VPU_STALL_REG", "stalls of the vector unit that wait for a register" },
	{ 0x2016, "VPU_INSTRUCTIONS_EXECUTED", "vector instructions, in both pipes" },
	{ 0x2017, "VPU_INSTRUCTIONS_EXECUTED_V_PIPE", "vector instructions in the second pipe" },
	{ 0x2018, "VPU_ELEMENTS_ACTIVE", "vector elements that the mask leaves in" },
};

int phi_catalog_add_knc(struct phi_catalog *catalog)
{
	int error = 0;

	for (size_t i = 0; !error && i < ARRAY_SIZE(events); i++) {
		error = phi_catalog_add(catalog, &(struct phi_entry) {
			.name = events[i].name,
			.meaning = events[i].meaning,
			.unit = phi_units(PHI_KNC),
			.type = PERF_TYPE_RAW,
			.config = { events[i].code },
		});
	}
	return error;
}
