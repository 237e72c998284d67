/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The names that our uncore driver has in sysfs, for machines where it does not run. */
#ifndef PHI_EVENTS_ALIASES_H
#define PHI_EVENTS_ALIASES_H

#include "events/codes/unit.h"

/* False if @unit has no such name. */
bool phi_find_alias(const struct phi_unit *unit, const char *name, uint64_t *config);

#endif
