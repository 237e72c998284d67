/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Finding things out by counting a little work of our own. */
#ifndef PHI_KERNEL_PROBE_H
#define PHI_KERNEL_PROBE_H

#include "perf.h"

#define PHI_PROBE_MAX_EVENTS	2
#define PHI_PROBE_LOOP_TURNS	100000

/* At least PHI_PROBE_LOOP_TURNS branches. */
void phi_probe_loop(void);
/* Misses in every cache of the core. */
void phi_probe_memory(void);

/* Counts @work, in this thread if @cpu is -1. Returns 0 or -errno. */
int phi_probe_count(const struct phi_attr *attrs, int size, int cpu, void (*work)(void),
		    struct phi_count *counts);

#endif
