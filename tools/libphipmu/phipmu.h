/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * libphipmu: count hardware events around your own code. See libphipmu(3).
 *
 * A call that fails returns a negative errno value, and phipmu_error() then
 * gives the cause in words. A NULL that has no stated meaning gives -EINVAL.
 */
#ifndef PHIPMU_H
#define PHIPMU_H

#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PHIPMU_MAX_EVENTS	64
/* The bytes of a region's name. */
#define PHIPMU_MAX_NAME		127

/* The event had to share its counter, so the count covers only part of the time. */
#define PHIPMU_MULTIPLEXED	0x1
/* The count was read with RDPMC, and not with a system call. */
#define PHIPMU_RDPMC		0x2

/* A set of events that counts the thread that opened it. */
struct phipmu;

struct phipmu_count {
	uint64_t value;
	/* In nanoseconds. Up to date unless PHIPMU_RDPMC is set; they are equal then. */
	uint64_t time_enabled;
	uint64_t time_running;
	uint64_t flags;
};

/* @events is a list such as "cycles,branches". The set counts at once. */
int phipmu_open(const char *events, struct phipmu **out);
void phipmu_close(struct phipmu *set);

/* One count per event. Returns 0, or PHIPMU_MULTIPLEXED if that holds for any of them. */
int phipmu_read(struct phipmu *set, uint64_t *counts);
int phipmu_read_full(struct phipmu *set, struct phipmu_count *counts);

/* A stopped set keeps its counts, and leaves the counters to others. */
int phipmu_stop(struct phipmu *set);
int phipmu_start(struct phipmu *set);

int phipmu_size(const struct phipmu *set);
const char *phipmu_event_name(const struct phipmu *set, int index);

/* Why this thread's last failed call failed. */
const char *phipmu_error(void);

/* What a named region has accumulated, including the regions inside it. */
struct phipmu_region {
	const char *name;
	int depth;			/* 0 for an outermost region */
	int thread;			/* its Linux thread ID, or 0 for the sum of all threads */
	uint64_t calls;
	int size;			/* the number of events */
	const char *const *events;
	const uint64_t *counts;
	uint64_t multiplexed;		/* bit n: counts[n] covers only part of the time */
	uint64_t user_only;		/* bit n: counts[n] leaves out the kernel */
};

/*
 * Chooses the events of every thread's regions. NULL takes them from $PHIPMU_EVENTS.
 * With $PHIPMU_GROUP or $PHIPMU_OUTPUT, the first region does this by itself.
 */
int phipmu_regions_open(const char *events);
void phipmu_regions_close(void);

int phipmu_region_begin(const char *name);
int phipmu_region_end(const char *name);

/* Stops when @visit returns something other than 0, and returns that. */
int phipmu_regions_visit(int (*visit)(const struct phipmu_region *region, void *data), void *data);
int phipmu_regions_report(FILE *out);
int phipmu_regions_report_csv(FILE *out);

#ifdef __cplusplus
}
#endif

#endif
