/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Which counters can count an event. */
#ifndef PHI_EVENTS_COUNTERS_H
#define PHI_EVENTS_COUNTERS_H

#include "event.h"

/* For a raw event: bit n is set if general counter n can count it. 0 if it needs a fixed one. */
unsigned int phi_event_counters(const struct phi_event *event);

/* Such an event opens only in a group, after one that needs counter 0 of the same box. */
bool phi_watches_counter_0(const struct phi_event *event);

/* The index of the last such one among the @count @earlier events, or -EINVAL. */
int phi_find_watched(const struct phi_event *watcher, const struct phi_event *earlier, int count);

#endif
