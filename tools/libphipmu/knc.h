/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Mainline's Knights Corner driver never programs counter 1. An event that
 * lands there opens, seems to run all the time, and reads 0.
 */
#ifndef PHIPMU_KNC_H
#define PHIPMU_KNC_H

#include "perf.h"

#define KNC_UMASK_L2	0x10

/* Kernels from 3.10 on tell by their sysfs whose driver they run. 2.6 kernels do not. */
bool phi_knc_driver_is_mainline(void);

/* Whether counter 1 stays at 0. The first call on mainline's driver tries it. */
bool phi_knc_counter_1_is_dead(void);

/* -EOPNOTSUPP if, of these events counted together, one could land on a dead counter. */
int phi_knc_check(const struct phi_attr *attrs, int size);

/* Sets the text for such an event, and returns -EOPNOTSUPP. */
int phi_knc_refuse(void);

#endif
