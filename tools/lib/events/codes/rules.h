/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The codes that no counter can count. Our drivers refuse the same ones. */
#ifndef PHI_EVENTS_RULES_H
#define PHI_EVENTS_RULES_H

#include "event.h"

/* 0, or -EINVAL. It includes phi_offcore_check(). */
int phi_event_check(const struct phi_event *event);

#endif
