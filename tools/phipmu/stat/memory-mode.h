/* SPDX-License-Identifier: GPL-2.0 */
/* Which mode Knights Landing's MCDRAM is in. */
#ifndef PHIPMU_STAT_MEMORY_MODE_H
#define PHIPMU_STAT_MEMORY_MODE_H

#include "topology/topology.h"

/* Without @may_count it goes by the NUMA nodes alone. */
enum phi_memory_mode detect_memory_mode(bool may_count);

#endif
