/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* perf's generic events. These need no catalog, so that "cycles" costs no time or memory. */
#ifndef PHI_EVENTS_GENERIC_H
#define PHI_EVENTS_GENERIC_H

#include "events/codes/event.h"

/* Newer than the card's headers. */
#define PHI_COUNT_SW_CGROUP_SWITCHES 11

/* Sets @event's type and config. False if there is no such @name. */
bool phi_generic_event(const char *name, struct phi_event *event);

/* The first of a generic event's names. False if its type and config have none. */
bool phi_generic_name(const struct phi_event *event, char name[PHI_MAX_NAME]);

/* Swaps a generic hardware event for the code that the kernel uses. False if that is unknown. */
bool phi_generic_resolve(struct phi_event *event);

#endif
