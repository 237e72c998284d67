// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <string.h>

#include "key.h"
#include "offcore-names.h"

/* The values are those of Intel's event matrix, which fit the registers' valid bits. */
const struct phi_offcore_name phi_offcore_requests[] = {
	{ "DEMAND_DATA_RD", 0x0001, "demand data reads" },
	{ "DEMAND_RFO", 0x0002, "demand reads for ownership" },
	{ "DEMAND_CODE_RD", 0x0004, "demand code reads" },
	{ "PF_L2_RFO", 0x0020, "L2 prefetches for ownership" },
	{ "PF_L2_CODE_RD", 0x0040, "L2 prefetches of code" },
	{ "PARTIAL_READS", 0x0080, "partial reads (uncached or write-combining)" },
	{ "PARTIAL_WRITES", 0x0100, "partial writes" },
	{ "UC_CODE_READS", 0x0200, "uncached code reads" },
	{ "BUS_LOCKS", 0x0400, "bus locks and split locks" },
	{ "FULL_STREAMING_STORES", 0x0800, "streaming stores of a whole line" },
	{ "PF_SOFTWARE", 0x1000, "software prefetches" },
	{ "PF_L1_DATA_RD", 0x2000, "L1 hardware prefetches" },
	{ "PARTIAL_STREAMING_STORES", 0x4000, "streaming stores of part of a line" },
	{ "ANY_REQUEST", 0x8000, "all requests" },
	{ "STREAMING_STORES", 0x4800, "streaming stores" },
	{ "ANY_DATA_RD", 0x3081, "data reads and their prefetches" },
	{ "ANY_RFO", 0x0022, "reads for ownership and their prefetches" },
	{ "ANY_CODE_RD", 0x0044, "code reads and their prefetches" },
	{ "ANY_READ", 0x32e7, "reads of any kind" },
	{ "ANY_PF_L2", 0x0060, "L2 prefetches" },
	{ 0 }
};

const struct phi_offcore_name phi_offcore_responses[] = {
	{ "ANY_RESPONSE", 0x0000010000, "with any response" },
	{ "MCDRAM", 0x0180600000, "served by MCDRAM" },
	{ "MCDRAM_NEAR", 0x0080200000, "served by near MCDRAM" },
	{ "MCDRAM_FAR", 0x0100400000, "served by far MCDRAM" },
	{ "DDR", 0x0181800000, "served by DDR" },
	{ "DDR_NEAR", 0x0080800000, "served by near DDR" },
	{ "DDR_FAR", 0x0101000000, "served by far DDR" },
	{ "NON_DRAM", 0x2000020000, "to addresses outside memory, such as MMIO" },
	{ "SUPPLIER_NONE", 0x0000020000, "with no supplier" },
	{ "L2_HIT_THIS_TILE_M", 0x0002000000, "that hit this tile's L2 in state M" },
	{ "L2_HIT_THIS_TILE_E", 0x0004000000, "that hit this tile's L2 in state E" },
	{ "L2_HIT_THIS_TILE_S", 0x0008000000, "that hit this tile's L2 in state S" },
	{ "L2_HIT_THIS_TILE_F", 0x0010000000, "that hit this tile's L2 in state F" },
	{ "L2_HIT_NEAR_TILE", 0x1800180000, "served by a near tile's L2" },
	{ "L2_HIT_NEAR_TILE_E_F", 0x0800080000, "served by a near tile's L2 from state E or F" },
	{ "L2_HIT_NEAR_TILE_M", 0x1000080000, "served by a near tile's L2 from state M" },
	{ "L2_HIT_FAR_TILE", 0x1800400000, "served by a far tile's L2" },
	{ "L2_HIT_FAR_TILE_E_F", 0x0800400000, "served by a far tile's L2 from state E or F" },
	{ "L2_HIT_FAR_TILE_M", 0x1000400000, "served by a far tile's L2 from state M" },
	{ "L2_MISS", 0x1981f80000, "that miss this tile's L2" },
	{ "OUTSTANDING", 0x4000000000, "in flight, summed over the cycles" },
	{ 0 }
};

/* The requests' own table has bits 15:0. */
static const char *const response_bits[] = {
	[16] = "any response",
	[17] = "supplier: an address outside memory (with bit 37)",
	[19] = "supplier: the L2 of a near tile",
	[20] = "supplier: the L2 of a near tile",
	[21] = "supplier: near MCDRAM (with bit 31)",
	[22] = "supplier: far MCDRAM (with bit 32), or a far tile's L2 (with bit 35 or 36)",
	[23] = "supplier: near DDR (with bit 31)",
	[24] = "supplier: far DDR (with bit 32)",
	[25] = "supplier: this tile's L2, in state M",
	[26] = "supplier: this tile's L2, in state E",
	[27] = "supplier: this tile's L2, in state S",
	[28] = "supplier: this tile's L2, in state F",
	[31] = "snoop: none, as for near memory",
	[32] = "snoop: none, as for far memory",
	[35] = "snoop: forwarded from state E or F",
	[36] = "snoop: forwarded from state M",
	[37] = "snoop: an address outside memory",
	[38] = "add up the cycles that requests are in flight",
};

const char *phi_offcore_bit_meaning(int bit)
{
	const struct phi_offcore_name *request = phi_offcore_requests;

	if (BIT_ULL(bit) & OFFCORE_RESERVED)
		return "RESERVED";
	if (BIT_ULL(bit) & OFFCORE_TOLERATED)
		return "reserved, but harmless";
	if (!(BIT_ULL(bit) & OFFCORE_REQUESTS))
		return response_bits[bit];
	while (request->bits != BIT_ULL(bit))
		request++;
	return request->meaning;
}

static uint64_t bits_in(const struct phi_offcore_name *names, const char *name)
{
	char wanted[PHI_MAX_EVENT_TEXT], key[PHI_MAX_EVENT_TEXT];

	phi_name_key(name, wanted);
	for (; names->name; names++) {
		phi_name_key(names->name, key);
		if (!strcmp(key, wanted))
			break;
	}
	return names->bits;
}

uint64_t phi_offcore_bits(const char *name)
{
	return bits_in(phi_offcore_requests, name) | bits_in(phi_offcore_responses, name);
}
