/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The steps of a region's call, for markers that do not nest. */
#ifndef PHIPMU_REGIONS_REGION_H
#define PHIPMU_REGIONS_REGION_H

#include "threads.h"

/* Afterwards phi_own.running is this thread's. */
int phi_make_ready(void);

/* Finds or makes it. */
int phi_region_inside(struct phi_region *parent, const char *name, struct phi_region **out);

int phi_region_start(struct phi_region *region);
int phi_region_stop(struct phi_region *region);

#endif
