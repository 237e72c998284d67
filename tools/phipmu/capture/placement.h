/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Where the pollers run, and where this process and so the command do.
 * Whatever else runs on a polling CPU leaves a gap in the trace.
 */
#ifndef PHIPMU_CAPTURE_PLACEMENT_H
#define PHIPMU_CAPTURE_PLACEMENT_H

#include <stdbool.h>

/* Leaves these CPUs to the pollers, unless no other is allowed; then it is false. */
bool vacate_cpus(const int *cpus, int count);

/*
 * Picks a poller's CPU and leaves its whole core to it, where there is another:
 * a busy sibling would take issue slots and L1 from the command.
 */
int vacate_a_core(void);

#endif
