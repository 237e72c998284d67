/* SPDX-License-Identifier: GPL-2.0 */
/* Finding things out by counting a little work of our own. */
#ifndef PHIPMU_COMMON_PROBE_H
#define PHIPMU_COMMON_PROBE_H

#include "kernel/kernel.h"

#define PROBE_MAX_EVENTS	2
#define PROBE_LOOP_TURNS	100000

/* At least PROBE_LOOP_TURNS branches. */
void probe_loop(void);
/* Misses in every cache of the core. */
void probe_memory(void);

/* Counts @work, in this thread if @cpu is -1. Returns 0 or -errno. */
int probe_count(const struct phi_attr *attrs, int size, int cpu, void (*work)(void),
		struct phi_count *counts);

#endif
