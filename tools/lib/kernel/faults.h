/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Faults of unpatched kernels by which an event seems to run, and gives a wrong count. */
#ifndef PHI_KERNEL_FAULTS_H
#define PHI_KERNEL_FAULTS_H

#include "perf.h"

enum phi_fault {
	PHI_FAULT_NONE,
	PHI_FAULT_RISK,		/* the count is worth having, with a warning */
	PHI_FAULT_FATAL,	/* it would be 0, or something else's: refuse the event */
};

/*
 * The worst that the running kernel would do to these events, counted together.
 * Unless that is nothing, the last error says what, and has one of the @names.
 */
enum phi_fault phi_find_fault(const struct phi_event *events, const char *const *names, int size);

/* Mainline's Knights Corner driver never programs counter 1. The first call on it tries that. */
bool phi_knc_counter_1_is_dead(void);

/* Whether the kernel opens offcore events without ever programming their value. */
bool phi_offcore_ignored(void);

#endif
