/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What perf takes as an event, but is none of the chip's counters. */
#ifndef PHI_EVENTS_FOREIGN_H
#define PHI_EVENTS_FOREIGN_H

#include <stdbool.h>

/* A tracepoint, a breakpoint, one of perf's own timers, or an event of another driver's PMU. */
bool phi_is_foreign(const char *text);

#endif
