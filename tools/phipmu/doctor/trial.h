/* SPDX-License-Identifier: GPL-2.0 */
/* Opening a request's events as perf would, to see what the kernel says. */
#ifndef PHIPMU_DOCTOR_TRIAL_H
#define PHIPMU_DOCTOR_TRIAL_H

#include <sys/types.h>

#include "request.h"

/* As perf_event_open() takes them. */
struct target {
	pid_t pid;
	int cpu;
};

struct outcome {
	int error;		/* 0 or -errno */
	bool opens_alone;	/* so it is its group that the kernel refuses */
	bool lost_kernel;	/* it opened only without the kernel's part, which it asks for */
	bool starved;		/* it opened, but gets no counter */
};

/* Each of these fills in the @outcomes of the events that it tries, by their index. */
void try_group(const struct request *request, int leader, struct target target,
	       struct outcome *outcomes);

/* This one counts, in our own thread: the core's groups, each beside those that are pinned. */
void try_scheduling(const struct request *request, struct outcome *outcomes);

#endif
