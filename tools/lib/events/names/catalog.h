/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Every event that has a name. */
#ifndef PHI_EVENTS_CATALOG_H
#define PHI_EVENTS_CATALOG_H

#include "entry.h"

/* Built on first use, and kept. NULL if memory ran out. */
const struct phi_catalog *phi_catalog(enum phi_chip chip);

#endif
