/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What stands between perf's slashes: "event=0x3c,edge,name=mine". */
#ifndef PHI_EVENTS_TERMS_H
#define PHI_EVENTS_TERMS_H

#include "events/codes/event.h"

/* Such a term matters to perf's output or sampling, but not to what is counted. */
bool phi_is_idle_term(const char *name);

/* Takes the next term, in place. NULL at the end. */
char *phi_next_term(char **terms);

/*
 * Adds @terms to @event as perf does: the last config= holds, and then every
 * field and name adds its bits, so that "umask=1,umask=2" is 3.
 * With @is_code, the event's config is what a first config= would have set.
 */
int phi_parse_terms(char *terms, bool is_code, struct phi_event *event);

#endif
