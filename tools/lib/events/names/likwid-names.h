/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The names that only LIKWID has. They are understood, but neither listed nor suggested. */
#ifndef PHI_EVENTS_LIKWID_NAMES_H
#define PHI_EVENTS_LIKWID_NAMES_H

#include "entry.h"

/* Sets the unit, type and codes of @entry. Unless @only is NULL, the name must be one of its. */
bool phi_find_likwid_name(enum phi_chip chip, const struct phi_unit *only, const char *name,
			  struct phi_entry *entry);

#endif
