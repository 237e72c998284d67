// SPDX-License-Identifier: GPL-2.0
/* The two filter registers that the counters of a CHA share. */

#include "uncore.h"

#define EVENT_SF_LOOKUP		0x34
#define EVENT_TOR_INSERTS	0x35
#define EVENT_TOR_OCCUPANCY	0x36
/* No event list has it, but intel_uncore applies the state filter to this code. */
#define EVENT_LEGACY_LOOKUP	0x3d

#define FILTER_NODES	(PHI_FILTER_REMOTE | PHI_FILTER_LOCAL)
#define FILTER_MEMORY	(PHI_FILTER_NEAR_MEMORY | PHI_FILTER_NOT_NEAR_MEMORY)
#define FILTER_OPCODES	(PHI_FILTER_ALL_OPCODES | PHI_FILTER_OPCODE | PHI_FILTER_C6 |	\
			 PHI_FILTER_NON_COHERENT | PHI_FILTER_ISOCHRONOUS)

#define FILTER_EVERYTHING	\
	(PHI_FILTER_STATE | FILTER_NODES | FILTER_MEMORY | PHI_FILTER_ALL_OPCODES)

/* Intel requires these at all times; see Linux commit ec336c87. */
#define FILTER_REQUIRED	(FILTER_NODES | PHI_FILTER_NOT_NEAR_MEMORY)

static u64 bits_used_by(u64 config)
{
	u64 mask = config & PHI_SELECT_THREAD_FILTER ? PHI_FILTER_THREAD : 0;

	switch (config & PHI_SELECT_EVENT) {
	case EVENT_SF_LOOKUP:
	case EVENT_LEGACY_LOOKUP:
		return mask | PHI_FILTER_LINK | PHI_FILTER_STATE;
	case EVENT_TOR_INSERTS:
	case EVENT_TOR_OCCUPANCY:
		return mask | PHI_FILTER_LINK | FILTER_NODES | FILTER_MEMORY | FILTER_OPCODES;
	default:
		return mask;
	}
}

/* A choice that is left at zero would match nothing, so it means all. */
static u64 with_defaults(u64 config1)
{
	static const u64 choices[] = { PHI_FILTER_STATE, FILTER_MEMORY, FILTER_OPCODES };
	int i;

	for (i = 0; i < ARRAY_SIZE(choices); i++) {
		if (!(config1 & choices[i]))
			config1 |= FILTER_EVERYTHING & choices[i];
	}

	/* With one package every request is local, so "local" narrows nothing. */
	if ((config1 & FILTER_NODES) != PHI_FILTER_REMOTE)
		config1 |= FILTER_NODES;
	return config1;
}

/* Refuses what the hardware may not be asked: to leave out what it requires. */
int phi_filter_parse(struct phi_filter *filter, u64 config, u64 config1)
{
	u64 value = with_defaults(config1);

	filter->mask = bits_used_by(config);
	filter->value = value & filter->mask;

	return FILTER_REQUIRED & filter->mask & ~value ? -EINVAL : 0;
}

/* The bits of @config1 that ask for a narrower count than the event gives. */
u64 phi_filter_unused(const struct phi_filter *filter, u64 config1)
{
	return with_defaults(config1) == phi_filter_registers(filter) ? 0 : config1 & ~filter->mask;
}

/* False if the two need different values in the same bit. */
bool phi_filter_merge(struct phi_filter *merged, const struct phi_filter *filter)
{
	if ((merged->value ^ filter->value) & merged->mask & filter->mask)
		return false;

	merged->mask |= filter->mask;
	merged->value |= filter->value;
	return true;
}

/* What to write to the pair of registers. Never 0. */
u64 phi_filter_registers(const struct phi_filter *filter)
{
	return filter->value | (FILTER_EVERYTHING & ~filter->mask);
}
