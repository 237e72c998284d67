/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Groups: which events to count, and what to work out from them. */
#ifndef PHI_METRICS_H
#define PHI_METRICS_H

#include "group.h"	/* events, and metrics with their formulas */
#include "find.h"	/* by name, or from a file of ours or of LIKWID's */
#include "evaluate.h"	/* from counts to values */
#include "format.h"	/* and to text */

#endif
