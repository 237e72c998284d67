/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Every event that has a name. */
#ifndef PHI_EVENTS_CATALOG_H
#define PHI_EVENTS_CATALOG_H

#include "entry.h"

#define PHI_NAMES_LOST		"most of Knights Landing's event names are missing"
#define PHI_NAMES_REMEDY	"install libpfm4 4.8 or later, and build phi-pmu with its header"

/* Built on first use, and kept. NULL if memory ran out. */
const struct phi_catalog *phi_catalog(enum phi_chip chip);

#endif
