/* SPDX-License-Identifier: GPL-2.0 */
/* A meter's sensors: the energy of an interval, or the mean of what was seen in it. */
#ifndef PHIPMU_COMMON_METER_GAUGE_H
#define PHIPMU_COMMON_METER_GAUGE_H

#include "plan.h"

/* Dies if a group has nothing else, and none of its sensors is there. */
void open_gauges(struct meter *meter);
void sample_gauges(struct meter *meter);
/* Sets their counts, and begins another interval. */
void read_gauges(struct meter *meter);

#endif
