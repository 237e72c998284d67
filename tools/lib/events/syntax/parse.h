/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The syntax of events: perf's "pmu/terms/", libpfm4's "pmu::name", and bare names. */
#ifndef PHI_EVENTS_PARSE_H
#define PHI_EVENTS_PARSE_H

#include "events/codes/event.h"

int phi_event_parse(enum phi_chip chip, const char *text, struct phi_event *event);

#endif
