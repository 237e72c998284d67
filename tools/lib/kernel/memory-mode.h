/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Which mode Knights Landing's MCDRAM is in. */
#ifndef PHI_KERNEL_MEMORY_MODE_H
#define PHI_KERNEL_MEMORY_MODE_H

#include "topology/topology.h"

/* Without @may_count it goes by the NUMA nodes alone. */
enum phi_memory_mode phi_detect_memory_mode(bool may_count);

#endif
