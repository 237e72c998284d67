/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Where the catalog's names come from. Each returns 0 or -ENOMEM. */
#ifndef PHI_EVENTS_SOURCES_H
#define PHI_EVENTS_SOURCES_H

#include "entry.h"

int phi_catalog_add_generic(struct phi_catalog *catalog, enum phi_chip chip);
int phi_catalog_add_knc(struct phi_catalog *catalog);
int phi_catalog_add_amendments(struct phi_catalog *catalog, const struct phi_unit *unit);
int phi_catalog_add_libpfm(struct phi_catalog *catalog, const struct phi_unit *unit);

#endif
