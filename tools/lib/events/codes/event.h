/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* An event as a code, and its fields. */
#ifndef PHI_EVENTS_EVENT_H
#define PHI_EVENTS_EVENT_H

#include "unit.h"

#define PHI_MAX_EVENT_TEXT 512

/* perf's modifiers, beyond u, k and p. */
enum {
	PHI_MOD_HYPERVISOR	= 1 << 0,
	PHI_MOD_GUEST		= 1 << 1,
	PHI_MOD_HOST		= 1 << 2,
	PHI_MOD_NOT_IDLE	= 1 << 3,
	PHI_MOD_MOST_PRECISE	= 1 << 4,
	PHI_MOD_SAMPLE_READ	= 1 << 5,	/* only the group's leader takes samples */
	PHI_MOD_PINNED		= 1 << 6,
	PHI_MOD_WEAK		= 1 << 7,	/* a group that cannot be is taken apart */
	PHI_MOD_EXCLUSIVE	= 1 << 8,
	PHI_MOD_BPF		= 1 << 9,
};

struct phi_event {
	enum phi_chip chip;
	const struct phi_unit *unit;
	int box;
	/* PERF_TYPE_*. An uncore event has PERF_TYPE_RAW here, and its box's type when opened. */
	uint32_t type;
	uint64_t config[2];
	/* The privilege levels that were asked for. With neither, the caller chooses. */
	bool user, kernel;
	unsigned int precise;
	unsigned int modifiers;
};

uint64_t phi_field_get(const struct phi_event *event, const struct phi_field *field);
/* The field called @name; 0 if the event's PMU has none. */
uint64_t phi_field_value(const struct phi_event *event, const char *name);
int phi_field_set(struct phi_event *event, const struct phi_field *field, uint64_t value);

/* The mask of phi_control_fields(). */
uint64_t phi_control_bits(const struct phi_event *event);

/* The bits of config or config1 that are in no field, and are no control bits. */
uint64_t phi_stray_bits(const struct phi_event *event, int word);

/* Whether it counts the entries of a CHA's table of requests, to which most filters apply. */
bool phi_is_tor(const struct phi_event *event);

#endif
