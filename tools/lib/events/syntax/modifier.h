/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What follows an event: perf's "ukD", libpfm4's "c=2". */
#ifndef PHI_EVENTS_MODIFIER_H
#define PHI_EVENTS_MODIFIER_H

#include "events/codes/event.h"

/* The letter of each PHI_MOD_ bit, from the lowest. */
#define PHI_MOD_LETTERS		"hGHIPSDWeb"
#define PHI_PERF_LETTERS	"ukp" PHI_MOD_LETTERS

/* Alone, "e" is exclusive to perf and edge to libpfm4; "I" is not-idle to one, and invert. */
enum phi_dialect {
	PHI_DIALECT_PERF,
	PHI_DIALECT_EITHER,	/* both could have written it: "e" is edge, and "I" not-idle */
	PHI_DIALECT_LIBPFM,
};

bool phi_is_modifier(const char *word);

/* Applies all of an event's modifiers. */
int phi_event_modify(struct phi_event *event, const char *const *modifiers, int count,
		     enum phi_dialect dialect);

/* The number in "@name=@text". */
int phi_parse_value(const char *name, const char *text, uint64_t *value);

#endif
