/* SPDX-License-Identifier: GPL-2.0 */
/* The events of -e as a group, in which each is a metric of its own. */
#ifndef PHIPMU_STAT_TYPED_EVENTS_H
#define PHIPMU_STAT_TYPED_EVENTS_H

#include "metrics/metrics.h"

/* Its events and metrics are in the order of @list. */
const struct phi_group *group_of_typed_events(const struct phi_list *list, enum phi_chip chip);

#endif
