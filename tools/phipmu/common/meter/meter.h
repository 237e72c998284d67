/* SPDX-License-Identifier: GPL-2.0 */
/* The events of some groups, opened on every box or CPU, and read interval by interval. */
#ifndef PHIPMU_COMMON_METER_METER_H
#define PHIPMU_COMMON_METER_METER_H

#include "common/child.h"
#include "plan.h"

/* These die on an error. The counting begins with meter_open(). */
void meter_add_groups(struct meter *meter, const char *typed);
void meter_open(struct meter *meter);

/*
 * As child_wait_or_input(), and the scope's processes end it too. Meanwhile CPUs that
 * come online get their counters, and sensors are read.
 */
enum wake_reason meter_wait(struct meter *meter, struct child *child, uint64_t deadline, int fd);

/* Sets every run to what was counted since the last call, or the opening. */
void meter_read(struct meter *meter);

/* The run of the group that has this metric, which goes into *@metric; or NULL. */
const struct phi_measurement *meter_find(const struct meter *meter, const char *name,
					 const struct phi_metric **metric);

#endif
