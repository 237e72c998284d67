// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <string.h>

#include "aliases.h"

/* Each list ends with an entry of zeros. */
struct ending {
	const char *text;
	uint8_t umask;
};

#define ENDINGS(...)	((const struct ending[]) { __VA_ARGS__, { 0 } })
#define PLAIN(umask)	ENDINGS({ "", umask })

static const struct ending ingress_queues[] = {
	{ "irq", 0x01 }, { "irq_rej", 0x02 }, { "ipq", 0x04 }, { "prq", 0x10 }, { "prq_rej", 0x20 },
	{ 0 }
};

static const struct ending tor_entries[] = {
	{ "all", 0x3f }, { "hit", 0x1f }, { "miss", 0x2f }, { "evict", 0x32 },
	{ "irq", 0x31 }, { "irq_hit", 0x11 }, { "irq_miss", 0x21 },
	{ "prq", 0x34 }, { "prq_hit", 0x14 }, { "prq_miss", 0x24 },
	{ "ipq", 0x38 }, { "ipq_hit", 0x18 }, { "ipq_miss", 0x28 },
	{ 0 }
};

static const struct ending vertical[] = {
	{ "up_even", 0x01 }, { "up_odd", 0x02 }, { "down_even", 0x04 }, { "down_odd", 0x08 },
	{ 0 }
};

static const struct ending horizontal[] = {
	{ "left_even", 0x01 }, { "left_odd", 0x02 }, { "right_even", 0x04 }, { "right_odd", 0x08 },
	{ 0 }
};

static const struct ending egress_queues[] = {
	{ "ad_0", 0x01 }, { "ak_0", 0x02 }, { "bl_0", 0x04 },
	{ "ad_1", 0x08 }, { "ak_1", 0x10 }, { "bl_1", 0x20 },
	{ 0 }
};

static const struct family {
	const char *pmu, *stem;
	uint8_t event;
	const struct ending *endings;
} families[] = {
	{ "uncore_cha", "clockticks", 0x00, PLAIN(0) },
	{ "uncore_cha", "ingress_occupancy_", 0x11, ingress_queues },
	{ "uncore_cha", "ingress_inserts_", 0x13, ingress_queues },
	{ "uncore_cha", "counter0_occupancy", 0x1f, PLAIN(0) },
	{ "uncore_cha", "sf_lookup_", PHI_CHA_LOOKUP,
	  ENDINGS({ "read", 0x03 }, { "write", 0x05 }, { "remote_snoop", 0x09 }, { "any", 0x11 }) },
	{ "uncore_cha", "tor_inserts_", PHI_CHA_TOR_INSERTS, tor_entries },
	{ "uncore_cha", "tor_occupancy_", PHI_CHA_TOR_OCCUPANCY, tor_entries },
	{ "uncore_cha", "ring_ad_", 0xa6, vertical },
	{ "uncore_cha", "ring_ad_", 0xa7, horizontal },
	{ "uncore_cha", "ring_ak_", 0xa8, vertical },
	{ "uncore_cha", "ring_ak_", 0xa9, horizontal },
	{ "uncore_cha", "ring_bl_", 0xaa, vertical },
	{ "uncore_cha", "ring_bl_", 0xab, horizontal },
	{ "uncore_cha", "ring_iv_", 0xac, ENDINGS({ "up", 0x01 }, { "down", 0x04 }) },
	{ "uncore_cha", "ring_iv_", 0xad, ENDINGS({ "left", 0x01 }, { "right", 0x04 }) },
	{ "uncore_edc_eclk", "clockticks", 0x00, PLAIN(0) },
	{ "uncore_edc_eclk", "rpq_inserts", 0x01, PLAIN(0x01) },
	{ "uncore_edc_eclk", "wpq_inserts", 0x02, PLAIN(0x01) },
	{ "uncore_edc_uclk", "clockticks", 0x00, PLAIN(0) },
	{ "uncore_edc_uclk", "access_", 0x02,
	  ENDINGS({ "hit_clean", 0x01 }, { "hit_dirty", 0x02 }, { "miss_clean", 0x04 },
		  { "miss_dirty", 0x08 }, { "miss_invalid", 0x10 }) },
	{ "uncore_imc", "clockticks", 0x00, PLAIN(0) },
	{ "uncore_imc", "cas_count_", 0x03,
	  ENDINGS({ "read", 0x01 }, { "write", 0x02 }, { "all", 0x03 }) },
	{ "uncore_imc_uclk", "clockticks", 0x00, PLAIN(0) },
	{ "uncore_m2pcie", "ingress_not_empty_", 0x10,
	  ENDINGS({ "idi", 0x01 }, { "ncb", 0x02 }, { "ncs", 0x04 }, { "all", 0x80 }) },
	{ "uncore_m2pcie", "egress_not_empty_", 0x23, egress_queues },
	{ "uncore_m2pcie", "egress_inserts_", 0x24,
	  ENDINGS({ "ad_0", 0x01 }, { "ak_0", 0x02 }, { "bl_0", 0x04 }, { "ak_crd_0", 0x08 },
		  { "ad_1", 0x10 }, { "ak_1", 0x20 }, { "bl_1", 0x40 }, { "ak_crd_1", 0x80 }) },
	{ "uncore_m2pcie", "egress_full_", 0x25, egress_queues },
};

bool phi_find_alias(const struct phi_unit *unit, const char *name, uint64_t *config)
{
	if (unit->boxes && unit->fixed_code && !strcasecmp(name, "fixed_clockticks")) {
		*config = unit->fixed_code;
		return true;
	}
	for (const struct family *family = families; family < families + ARRAY_SIZE(families);
	     family++) {
		size_t length = strlen(family->stem);

		if (strcmp(family->pmu, unit->pmu) || strncasecmp(name, family->stem, length))
			continue;
		for (const struct ending *ending = family->endings; ending->text; ending++) {
			*config = family->event | ending->umask << 8;
			if (!strcasecmp(name + length, ending->text))
				return true;
		}
	}
	return false;
}
