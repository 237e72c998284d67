/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* From an event's name, in any of its spellings, to its code. */
#ifndef PHI_EVENTS_NAME_H
#define PHI_EVENTS_NAME_H

#include "modifier.h"

/* Adds "NAME.UMASK:MODIFIERS" to @event. Unless it is NULL, the name must be one of @only. */
int phi_event_by_name(const char *text, const struct phi_unit *only, enum phi_dialect dialect,
		      struct phi_event *event);

/* perf's "r01b7". Leaves @config alone if @word is none. */
bool phi_parse_raw(const char *word, uint64_t *config);

#endif
