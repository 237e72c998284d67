// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The codes are LIKWID 5.2's. Where Intel's lists have the same name, those decide. */
#include <linux/perf_event.h>
#include <string.h>

#include "events/codes/offcore.h"
#include "key.h"
#include "likwid-names.h"

#define AT_LEAST(count)	((uint64_t)(count) << 24)
#define STARTS		PHI_SELECT_EDGE
#define RUNS		(PHI_SELECT_EDGE | AT_LEAST(1))
#define IDLE		(PHI_SELECT_INVERT | AT_LEAST(1))

/* The end of a name, and what it adds to the code. */
struct ending {
	const char *text;
	uint64_t config, config1;
};

#define ENDINGS(name, ...) \
	static const struct ending name[] = { __VA_ARGS__, { .text = NULL } }
#define END(word, code)		{ .text = word, .config = code }
#define REQUEST(word, bit)	{ .text = word "_ANY", .config1 = BIT_ULL(bit) | OFFCORE_ANY_RESPONSE }

ENDINGS(alone, END("", 0));
ENDINGS(count, END("_COUNT", STARTS));
ENDINGS(walks, END("_COUNT", RUNS), END("_CYCLES", 0));
ENDINGS(uop_kinds, END("ANY", 0x1000), END("X87", 0x0200), END("MUL", 0x0400), END("DIV", 0x0800),
	END("STALLED_CYCLES", 0x1000 | IDLE), END("STALLS", 0x1000 | IDLE | STARTS));
ENDINGS(busy, END("_CYCLES_GE_1_UOPS_EXEC", AT_LEAST(1)), END("_CYCLES_GE_2_UOPS_EXEC", AT_LEAST(2)));
ENDINGS(demands, END("DEMAND_DATA_RD", 0x100), END("DEMAND_RFO", 0x200),
	END("DEMAND_CODE_RD", 0x400), END("ALL_DATA_RD", 0x800));
ENDINGS(requests, END("OPTIONS", 0), REQUEST("DMND_DATA_RD", 0), REQUEST("DMND_RFO", 1),
	REQUEST("DMND_CODE_RD", 2), REQUEST("WRITEBACK", 3), REQUEST("PF_DATA_RD", 4),
	REQUEST("PF_L2_RFO", 5), REQUEST("PF_L2_CODE_RD", 6), REQUEST("PARTIAL_READ", 7),
	REQUEST("PARTIAL_WRITE", 8), REQUEST("UC_CODE_RD", 9), REQUEST("BUS_LOCKS", 10),
	REQUEST("FULL_STRM_STORES", 11), REQUEST("SW_PREFETCH", 12), REQUEST("PF_L1_DATA_RD", 13),
	REQUEST("PARTIAL_STRM_STORES", 14), REQUEST("ANY", 15));
ENDINGS(lookups, END("HIT_CLEAN", 0x100), END("HIT_DIRTY", 0x200), END("HIT_ALL", 0x300),
	END("MISS_CLEAN", 0x400), END("MISS_DIRTY", 0x800), END("MISS_INVALID", 0x1000),
	END("MISS_ALL", 0x1c00));
ENDINGS(accesses, END("READS", 0x100), END("WRITES", 0x200), END("ALL", 0x300));
ENDINGS(rejects, END("ANY_REJECT_IPQ0", 0x100), END("SF_VICTIM", 0x800), END("SF_WAY", 0x2000),
	END("ALLOW_SNP", 0x4000), END("PA_MATCH", 0x8000));
ENDINGS(credits, END("AD_CRD_ACQUIRED_EXT_ANY", 0x0), END("AD_CRD_OCCUPANCY_EXT_ANY", 0x2),
	END("BL_CRD_ACQUIRED_EXT_ANY", 0x8), END("BL_CRD_OCCUPANCY_EXT_ANY", 0xa));
ENDINGS(no_credit, END("AD_EXT_ANY", 0x0), END("BL_EXT_ANY", 0x4));
ENDINGS(both_agents, END("_AD", 0x1100), END("_AK", 0x2200), END("_BL", 0x4400));
ENDINGS(up_down, END("UP", 0x300), END("DN", 0xc00), END("UP_EVEN", 0x100), END("UP_ODD", 0x200),
	END("DN_EVEN", 0x400), END("DN_ODD", 0x800));
ENDINGS(left_right, END("LEFT", 0x300), END("RIGHT", 0xc00), END("LEFT_EVEN", 0x100),
	END("LEFT_ODD", 0x200), END("RIGHT_EVEN", 0x400), END("RIGHT_ODD", 0x800));
ENDINGS(queues, END("AD_0", 0x100), END("AK_0", 0x200), END("BL_0", 0x400), END("AD_1", 0x800),
	END("AK_1", 0x1000), END("BL_1", 0x2000));
ENDINGS(inserts, END("AD_0", 0x100), END("AK_0", 0x200), END("BL_0", 0x400), END("AK_CRD_0", 0x800),
	END("AD_1", 0x1000), END("AK_1", 0x2000), END("BL_1", 0x4000), END("AK_CRD_1", 0x8000));
ENDINGS(classes, END("DRS_ESEL", 0), END("NCB_ESEL", 1), END("NCS_ESEL", 2));
ENDINGS(outbound, END("OCCUPANCY_ESEL", 0), END("ALLOCATIONS_NCB_ESEL", 1),
	END("ALLOCATIONS_NCS_ESEL", 2));
ENDINGS(write_cache, END("ANY", 0x100), END("IV_Q", 0x200));
ENDINGS(operations, END("RDCUR", 0x100), END("RFO", 0x800), END("I2M", 0x1000),
	END("WBMTOI", 0x4000), END("CLFLUSH", 0x8000));
ENDINGS(transactions, END("READ_FETCH", 0x100), END("WRITE_FETCH", 0x200),
	END("WRITE_PREFETCH", 0x800), END("ATOMIC", 0x1000), END("OTHER", 0x2000),
	END("SOURCE", 0x4000));
ENDINGS(snoops, END("IRPMISS", 0x100), END("IRPHITI", 0x200), END("IRPHITES", 0x400),
	END("IRPHITM", 0x800), END("SNPCODE", 0x1000), END("SNPDATA", 0x2000), END("SNPINV", 0x4000));

/* A row without endings names the PMU of those after it. */
struct family {
	const char *text;
	uint64_t config;
	const struct ending *endings;
};

#define PMU(name) { name, 0, NULL }

static const struct family knc_families[] = {
	PMU("cpu"),
	{ "MEMORY_ACCESS_BOTH_PIPES", 0x0009, alone },
	PMU(NULL)
};

static const struct family knl_families[] = {
	PMU("cpu"),
	{ "INSTR_RETIRED_ANY", 0x00c0, alone },
	{ "CPU_CLK_UNHALTED_CORE", 0x003c, alone },
	{ "UOPS_RETIRED_", 0x00c2, uop_kinds },
	{ "UOPS_RETIRED", 0x10c2, busy },
	{ "UOPS_RETIRED_MS", 0x01c2, busy },
	{ "UOPS_RETIRED_MUL", 0x04c2, busy },
	{ "UOPS_RETIRED_SCALAR_SIMD", 0x20c2, busy },
	{ "UOPS_RETIRED_PACKED_SIMD", 0x40c2, busy },
	{ "MEM_UOPS_RETIRED_L2_LOADS_ANY", 0x0604, alone },
	{ "NO_ALLOC_CYCLES_ROB_FULL", 0x01ca, count },
	{ "NO_ALLOC_CYCLES_MISPREDICTS", 0x04ca, count },
	{ "NO_ALLOC_CYCLES_RAT_STALL", 0x20ca, count },
	{ "NO_ALLOC_CYCLES_ALL", 0x7fca, count },
	{ "NO_ALLOC_CYCLES_NOT_DELIVERED", 0x90ca, count },
	{ "RS_FULL_STALL_MEC", 0x01cb, count },
	{ "RS_FULL_STALL_ALL", 0x1fcb, count },
	{ "CYCLES_DIV_BUSY_COUNT", 0x01cd | RUNS, alone },
	{ "FETCH_STALL_ICACHE_FILL_PENDING_COUNT", 0x0486 | RUNS, alone },
	{ "ICACHE_HITS", 0x0180, alone },
	{ "LONGEST_LAT_CACHE_MISS", 0x412e, alone },
	{ "LONGEST_LAT_CACHE_REFERENCE", 0x4f2e, alone },
	{ "PAGE_WALKS_DTLB", 0x0105, walks },
	{ "PAGE_WALKS_ITLB", 0x0205, walks },
	{ "PAGE_WALKS", 0x0305, walks },
	{ "OFFCORE_REQUESTS_", 0x00b0, demands },
	{ "OFFCORE_RESPONSE_0_", OFFCORE_EVENT_0, requests },
	{ "OFFCORE_RESPONSE_1_", OFFCORE_EVENT_1, requests },

	PMU("uncore_cha"),
	{ "CBOX_CLOCKTICKS", 0x00, alone },
	{ "UCLK", 0xc0, alone },
	{ "INGRESS_Q1_REJECT_", 0x2b, rejects },
	{ "AG0_", 0x0381, credits },
	{ "AG1_", 0x0385, credits },
	{ "AG0_STALL_NO_CRD_EGRESS_HORZ_", 0x03d1, no_credit },
	{ "AG1_STALL_NO_CRD_EGRESS_HORZ_", 0x03d3, no_credit },
	{ "EGRESS_VERT_OCCUPANCY", 0x90, both_agents },
	{ "EGRESS_VERT_INSERTS", 0x91, both_agents },
	{ "EGRESS_VERT_CYCLES_FULL", 0x92, both_agents },
	{ "EGRESS_VERT_CYCLES_NE", 0x93, both_agents },
	{ "EGRESS_VERT_NACK", 0x98, both_agents },
	{ "EGRESS_VERT_STARVED", 0x9a, both_agents },
	{ "EGRESS_VERT_ADS_USED", 0x9c, both_agents },
	{ "EGRESS_VERT_BYPASS", 0x9e, both_agents },
	{ "VERT_RING_AD_IN_USE_", 0xa6, up_down },
	{ "HORZ_RING_AD_IN_USE_", 0xa7, left_right },
	{ "VERT_RING_AK_IN_USE_", 0xa8, up_down },
	{ "HORZ_RING_AK_IN_USE_", 0xa9, left_right },
	{ "VERT_RING_BL_IN_USE_", 0xaa, up_down },
	{ "HORZ_RING_BL_IN_USE_", 0xab, left_right },
	{ "VERT_RING_IV_IN_USE_", 0xac, up_down },
	{ "HORZ_RING_IV_IN_USE_", 0xad, left_right },

	PMU("uncore_edc_eclk"),
	{ "MCDRAM_CLOCKTICKS", PHI_BOX_CLOCK_TICKS, alone },
	{ "EDC_ECLK", 0x0000, alone },
	{ "EDC_RPQ_INSERTS", 0x0101, alone },
	{ "EDC_WPQ_INSERTS", 0x0102, alone },

	PMU("uncore_edc_uclk"),
	{ "EDC_CLOCKTICKS", PHI_BOX_CLOCK_TICKS, alone },
	{ "EDC_UCLK", 0x00, alone },
	{ "EDC_", 0x02, lookups },

	PMU("uncore_imc"),
	{ "DRAM_CLOCKTICKS", PHI_BOX_CLOCK_TICKS, alone },
	{ "MC_DCLK", 0x00, alone },
	{ "MC_CAS_", 0x03, accesses },

	PMU("uncore_imc_uclk"),
	{ "IMC_CLOCKTICKS", PHI_BOX_CLOCK_TICKS, alone },
	{ "MC_UCLK", 0x00, alone },

	PMU("uncore_m2pcie"),
	{ "TXC_CYCLES_NE_", 0x23, queues },
	{ "TXC_INSERTS_", 0x24, inserts },
	{ "TXC_CYCLES_FULL_", 0x25, queues },

	PMU("uncore_irp"),
	{ "IO_CLKS_COUNT_ESEL", 0x00, alone },
	{ "BL_INGRESS_ALLOCATIONS_", 0x01, classes },
	{ "BL_INGRESS_FULL_", 0x04, classes },
	{ "BL_INGRESS_OCCUPANCY_", 0x07, classes },
	{ "AK_INGRESS_ALLOCATIONS_ESEL", 0x0a, alone },
	{ "OUTBOUND_REQUESTS_REQUEST_Q_", 0x0d, outbound },
	{ "WRITE_CACHE_TOTAL_ESEL_", 0x12, write_cache },
	{ "COHERENT_OP_ESEL_", 0x13, operations },
	{ "TRANSACTIONS_COUNT_ESEL_", 0x16, transactions },
	{ "SNOOP_RESPONSES_ESEL_", 0x17, snoops },
	{ "STALL_CYCLES_AD_EGRESS_CREDITS_ESEL", 0x18, alone },
	{ "STALL_CYCLES_BL_EGRESS_CREDITS_ESEL", 0x19, alone },
	PMU(NULL)
};

static const struct phi_unit *unit_called(enum phi_chip chip, const char *pmu)
{
	const struct phi_unit *unit = phi_units(chip);

	while (strcmp(unit->pmu, pmu))
		unit++;
	return unit;
}

static const struct ending *match(const struct family *family, const char *key)
{
	char start[PHI_MAX_EVENT_TEXT], end[PHI_MAX_EVENT_TEXT];

	phi_name_key(family->text, start);
	if (strncmp(key, start, strlen(start)))
		return NULL;
	for (const struct ending *ending = family->endings; ending->text; ending++) {
		phi_name_key(ending->text, end);
		if (!strcmp(key + strlen(start), end))
			return ending;
	}
	return NULL;
}

bool phi_find_likwid_name(enum phi_chip chip, const struct phi_unit *only, const char *name,
			  struct phi_entry *entry)
{
	const struct family *family = chip == PHI_KNC ? knc_families : knl_families;
	const struct phi_unit *unit = NULL;
	char key[PHI_MAX_EVENT_TEXT];

	phi_name_key(name, key);
	for (; chip && family->text; family++) {
		const struct ending *ending = family->endings ? match(family, key) : NULL;
		uint64_t config;

		if (!family->endings)
			unit = unit_called(chip, family->text);
		if (!ending || (only && only != unit))
			continue;
		config = family->config + ending->config;
		*entry = (struct phi_entry) {
			.unit = unit,
			.type = PERF_TYPE_RAW,
			.config = { ending->config1 ? phi_offcore_event(ending->config1, config) : config,
				    ending->config1 },
		};
		return true;
	}
	return false;
}
