/* SPDX-License-Identifier: GPL-2.0 */
/* The processor time of each process, from /proc. */
#ifndef PHIPMU_TOP_PROCESSES_H
#define PHIPMU_TOP_PROCESSES_H

#include "common/output.h"

/* Starts as zeros. */
struct processes {
	struct process *at;
	size_t size;
};

void processes_update(struct processes *processes);
/* Those that were busiest in the @seconds between the last two updates. */
void processes_print(struct processes *processes, double seconds, size_t rows, FILE *out);

#endif
