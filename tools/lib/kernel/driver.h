/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Whose drivers run the PMUs, and what ours say that they can do. */
#ifndef PHI_KERNEL_DRIVER_H
#define PHI_KERNEL_DRIVER_H

#include "topology/topology.h"

bool phi_core_driver_is_ours(enum phi_chip chip);
bool phi_uncore_driver_is_ours(void);

/* Whether the driver lists the word @ability. Those of the first release list none. */
bool phi_uncore_driver_can(const char *ability);

/* Whether the core driver lists its abilities, and @ability is not among them. */
bool phi_core_driver_lacks(const char *ability);

#endif
