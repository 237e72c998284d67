/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef PHIPMU_REGIONS_SUM_H
#define PHIPMU_REGIONS_SUM_H

#include "rows.h"

/* Adds up a list of @threads, whose names it borrows. NULL if there is no memory. */
struct phi_rows *phi_sum(const struct phi_rows *threads, int columns);

#endif
