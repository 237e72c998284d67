/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Opening and closing the regions, by a call or because the environment asks for them. */
#ifndef PHIPMU_REGIONS_SESSION_H
#define PHIPMU_REGIONS_SESSION_H

#include <stdbool.h>

bool phi_environment_wants_regions(void);

/* Opens them if they are closed and the environment wants them. Any thread may call it. */
int phi_open_if_wanted(void);

/* The report with metrics. A @pattern of NULL stands for standard error. */
int phi_write_results(const char *pattern);

#endif
