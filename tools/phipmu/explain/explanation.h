/* SPDX-License-Identifier: GPL-2.0 */
/* An event in all its forms. It is put into JSON, and the text is made from that. */
#ifndef PHIPMU_EXPLAIN_EXPLANATION_H
#define PHIPMU_EXPLAIN_EXPLANATION_H

#include "common/json.h"
#include "events/events.h"

/* A generic @event becomes the raw one that it stands for, where that is known. */
json_t *explain(const char *typed, struct phi_event *event);

void print_explanation(const json_t *object, const struct phi_event *event);

#endif
