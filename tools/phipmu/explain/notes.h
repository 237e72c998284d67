/* SPDX-License-Identifier: GPL-2.0 */
/* What a user should know about a raw event, beyond its fields. */
#ifndef PHIPMU_EXPLAIN_NOTES_H
#define PHIPMU_EXPLAIN_NOTES_H

#include "common/json.h"
#include "events/events.h"

/* An array of sentences. */
json_t *notes_on(const struct phi_event *event, bool has_name);

#endif
