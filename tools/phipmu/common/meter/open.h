/* SPDX-License-Identifier: GPL-2.0 */
/* Getting descriptors for a meter's counters, at first and after a CPU has come back. */
#ifndef PHIPMU_COMMON_METER_OPEN_H
#define PHIPMU_COMMON_METER_OPEN_H

#include "plan.h"

/* Dies on an error. */
void open_counters(struct meter *meter);
/* One that does not open stays closed for now, and the time counts as missed. */
void reopen_counters(struct meter *meter);

/* NULL if it leads itself. */
const struct counter *leader_of(const struct meter *meter, const struct meter_event *counted,
				const struct counter *counter);

#endif
