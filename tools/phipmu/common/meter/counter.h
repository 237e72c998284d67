/* SPDX-License-Identifier: GPL-2.0 */
/* One event on one box or CPU, whose descriptor a CPU's going offline can kill. */
#ifndef PHIPMU_COMMON_METER_COUNTER_H
#define PHIPMU_COMMON_METER_COUNTER_H

#include "kernel/kernel.h"

/* Times are in nanoseconds. */
struct tally {
	double value, enabled, running;
	double missed;		/* in which events may have come, and there was no descriptor */
	bool failed;
};

struct counter {
	int part;		/* its box, or the CPU, core, tile or node of --per; or -1 */
	uint32_t type;
	pid_t pid;		/* -1 for whatever runs on the CPU */
	int cpu;		/* -1 to follow the thread */
	int fd;			/* or -1 */
	bool is_started;
	struct phi_count last;
	double share;		/* of the time in which it ran, between the last two reads */
	uint64_t seen_at;	/* the tally goes up to this time of counter_clock() */
	struct tally tally;
};

uint64_t counter_clock(void);

/* Enables a descriptor that is new. False on an error. */
bool counter_start(struct counter *counter);

/* Brings the tally up to now, and closes a descriptor that is dead. A @leader goes first. */
void counter_collect(struct counter *counter, const struct counter *leader, bool after_hotplug);
void counter_close(struct counter *counter);

/* For a thread's event on one CPU, where the thread has spent this many nanoseconds. */
void counter_limit_enabled(struct counter *counter, double present);

/* Returns the tally, scaled for the turns that it took, and begins another. */
struct tally counter_hand_over(struct counter *counter);
void tally_merge(struct tally *sum, const struct tally *part);

#endif
