/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What sets and regions share. */
#ifndef PHIPMU_SET_H
#define PHIPMU_SET_H

#include "event-list.h"

/* The set borrows the list's names. */
int phi_set_open(const struct phi_event_list *list, struct phipmu **out);

/* Records that the argument called @name is NULL. Returns -EINVAL. */
int phi_null_argument(const char *name);

#endif
