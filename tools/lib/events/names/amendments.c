// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <linux/perf_event.h>
#include <string.h>

#include "sources.h"

/* Knights Landing's events that libpfm4 4.13 lacks, or has with another code than Intel. */
static const struct amendment {
	const char *pmu, *name;
	uint64_t config;
	const char *meaning;
} amendments[] = {
	{ "cpu", "CPU_CLK_UNHALTED.THREAD", 0x003c, "core cycles while not halted" },
	{ "cpu", "CPU_CLK_UNHALTED.REF", 0x013c, "bus cycles while not halted" },
	{ "cpu", "CPU_CLK_UNHALTED.REF_TSC", 0x0300, "reference cycles while not halted" },
	{ "cpu", "INST_RETIRED.ANY_PS", 0x00c0, "instructions retired, for precise samples" },
	{ "cpu", "L2_PREFETCHER.ALLOC_XQ", 0x043e, "L2 prefetches that enter the external queue" },
	{ "cpu", "MS_DECODED.MS_ENTRY", 0x01e7, "starts of a microcode flow" },
	{ "cpu", "RS_FULL_STALL.ALL", 0x1fcb, "cycles with a full reservation station" },
	{ "cpu", "PAGE_WALKS.D_SIDE_WALKS", 0x40105, "page walks for data" },
	{ "cpu", "PAGE_WALKS.I_SIDE_WALKS", 0x40205, "page walks for instructions" },
	{ "cpu", "PAGE_WALKS.WALKS", 0x40305, "page walks" },
	{ "uncore_cha", "UNC_H_CLOCK", 0x00c0, "mesh clock ticks" },
	{ "uncore_cha", "UNC_H_COUNTER0_OCCUPANCY", 0x001f,
	  "what counter 0 adds in each cycle, for use with a threshold" },
	{ "uncore_cha", "UNC_H_TOR_INSERTS.LOC_ALL", 0x3735, "all local requests" },
	{ "uncore_cha", "UNC_H_EGRESS_VERT_BYPASS.IV", 0x089e,
	  "packets that bypass the vertical egress, on the IV ring" },
	{ "uncore_cha", "UNC_H_RING_SRC_THRTL", 0x00a4, "cycles of source throttling" },
	{ "uncore_cha", "UNC_H_VERT_RING_AD_IN_USE.DN_EVEN", 0x04a6,
	  "cycles in which the AD ring is in use: down, even" },
	{ "uncore_cha", "UNC_H_VERT_RING_AD_IN_USE.DN_ODD", 0x08a6,
	  "cycles in which the AD ring is in use: down, odd" },
	{ "uncore_cha", "UNC_H_VERT_RING_AK_IN_USE.DN_EVEN", 0x04a8,
	  "cycles in which the AK ring is in use: down, even" },
	{ "uncore_cha", "UNC_H_VERT_RING_AK_IN_USE.DN_ODD", 0x08a8,
	  "cycles in which the AK ring is in use: down, odd" },
	{ "uncore_cha", "UNC_H_VERT_RING_BL_IN_USE.DN_EVEN", 0x04aa,
	  "cycles in which the BL ring is in use: down, even" },
	{ "uncore_cha", "UNC_H_VERT_RING_BL_IN_USE.DN_ODD", 0x08aa,
	  "cycles in which the BL ring is in use: down, odd" },
	{ "uncore_m2pcie", "UNC_M2P_INGRESS_CYCLES_NE.ALL", 0x8010,
	  "cycles in which any ingress queue is not empty" },
};

int phi_catalog_add_amendments(struct phi_catalog *catalog, const struct phi_unit *unit)
{
	int error = 0;

	for (size_t i = 0; !error && i < ARRAY_SIZE(amendments); i++) {
		struct phi_entry entry = {
			.name = amendments[i].name,
			.meaning = amendments[i].meaning,
			.unit = unit,
			.type = PERF_TYPE_RAW,
			.config = { amendments[i].config },
		};

		if (!strcmp(amendments[i].pmu, unit->pmu))
			error = phi_catalog_add(catalog, &entry);
	}
	return error;
}
