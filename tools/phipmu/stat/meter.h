/* SPDX-License-Identifier: GPL-2.0 */
/* A group's events, opened on every box or CPU, and read interval by interval. */
#ifndef PHIPMU_STAT_METER_H
#define PHIPMU_STAT_METER_H

#include "plan.h"

/* These die on an error. */
void meter_open(struct meter *meter);
/* Counts CPUs that have come online. Call it when hotplug.fd can be read, and now and then. */
void meter_follow_cpus(struct meter *meter);
/* Sets every amount to what was counted since the last call. */
void meter_read(struct meter *meter);

#endif
