/* SPDX-License-Identifier: GPL-2.0 */
/* phipmu takes more spellings of an event than perf does. */
#ifndef PHIPMU_DOCTOR_SPELLING_H
#define PHIPMU_DOCTOR_SPELLING_H

#include "events/events.h"

/* False only if it is sure. @event is what phipmu has made of the entry. */
bool perf_may_parse(const struct phi_list_entry *entry, const struct phi_event *event);

#endif
