/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* From an event back to text. */
#ifndef PHI_EVENTS_DESCRIBE_H
#define PHI_EVENTS_DESCRIBE_H

#include "events/codes/event.h"

/* What to give to "perf stat -e". */
void phi_perf_string(const struct phi_event *event, char text[PHI_MAX_EVENT_TEXT]);

#endif
