/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The PMUs of each chip: their boxes, counters, fields and constraints. */
#ifndef PHI_EVENTS_UNIT_H
#define PHI_EVENTS_UNIT_H

#include "topology/topology.h"

#define PHI_PMU_DIRECTORY	"/sys/bus/event_source/devices"
#define PHI_MAX_NAME		96
#define PHI_MAX_BOXES		38
#define PHI_ALL_BOXES		(-1)

#define PHI_KNC_COUNTERS	2
#define PHI_KNC_UMASK_L2	0x10

/* An event select register. perf's config has the same layout, less the control bits. */
#define PHI_SELECT_EVENT	GENMASK_ULL(7, 0)
#define PHI_SELECT_UMASK	GENMASK_ULL(15, 8)
#define PHI_SELECT_CODE		(PHI_SELECT_EVENT | PHI_SELECT_UMASK)
#define PHI_SELECT_USER		BIT_ULL(16)
#define PHI_SELECT_KERNEL	BIT_ULL(17)
#define PHI_SELECT_EDGE		BIT_ULL(18)
#define PHI_SELECT_INTERRUPT	BIT_ULL(20)
#define PHI_SELECT_ENABLE	BIT_ULL(22)
#define PHI_SELECT_INVERT	BIT_ULL(23)
#define PHI_SELECT_THRESHOLD	GENMASK_ULL(31, 24)

/* The code that stands for a box's fixed counter. */
#define PHI_BOX_CLOCK_TICKS	0xff
/* Knights Landing's core has three: counter n is event 0 with the unit mask n + 1. */
#define PHI_KNL_FIXED_COUNTERS	3

/* The events of a CHA that its filter registers apply to. */
#define PHI_CHA_LOOKUP		0x34
#define PHI_CHA_TOR_INSERTS	0x35
#define PHI_CHA_TOR_OCCUPANCY	0x36

/* A field of config (word 0) or config1 (word 1), named as in sysfs. */
struct phi_field {
	const char *name;
	unsigned char word, high, low;
	const char *meaning;
};

/* An event whose config has @code in the bits of @mask can use only some counters. */
struct phi_constraint {
	uint64_t mask, code;
	unsigned int counters;		/* bit n: counter n */
	bool watches_counter_0;		/* it counts what that counter adds */
};

/* The core PMU of a chip, or a type of uncore box. Each list ends with an entry of zeros. */
struct phi_unit {
	const char *pmu;		/* without the box's number */
	const char *title;
	const char *libpfm_name;
	unsigned int boxes;		/* 0 for a core PMU; a single box has no number */
	unsigned int counters;		/* the general ones */
	uint64_t fixed_code;		/* one that only a fixed counter counts, or 0 */
	const struct phi_field *fields;
	const struct phi_constraint *constraints;	/* may be NULL */

	/* Its registers are either MSRs or in PCI config space. */
	uint32_t select_msr, msr_stride;
	uint16_t pci_device, pci_select;
	uint32_t fixed_control;		/* the register that starts fixed counters, or 0 */
	uint32_t fixed_enable;		/* and its bits that do */
	bool extended_config;		/* they lie above 0xff */

	const char *second_pmu;		/* what perf's or libpfm4's tables call its PMUs */
};

/* The core comes first. */
const struct phi_unit *phi_units(enum phi_chip chip);

#define phi_for_each_unit(unit, chip) \
	for (const struct phi_unit *unit = phi_units(chip); unit->pmu; unit++)

void phi_box_name(const struct phi_unit *unit, int box, char name[PHI_MAX_NAME]);

/* The bits of a select register that perf sets by itself, whatever the user wrote. */
const struct phi_field *phi_control_fields(const struct phi_unit *unit);

const struct phi_field *phi_field_named(const struct phi_unit *unit, const char *name);
uint64_t phi_field_mask(const struct phi_field *field);

#endif
