/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The running kernel: how to ask it for a count, and what to expect of it. */
#ifndef PHI_KERNEL_H
#define PHI_KERNEL_H

#include "perf.h"	/* the system call */
#include "boxes.h"	/* its uncore PMUs */
#include "driver.h"	/* whose drivers it runs */
#include "faults.h"	/* where it would count 0 */
#include "sensors.h"	/* energy, power and temperature */
#include "probe.h"	/* finding things out by counting */
#include "memory-mode.h"

#endif
