/* SPDX-License-Identifier: GPL-2.0 */
/* Event descriptions at random: most are plausible, so that many get deep into a driver. */
#ifndef STRESS_RANDOM_EVENT_H
#define STRESS_RANDOM_EVENT_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdint.h>

void random_seed(unsigned int seed);
unsigned int random_below(unsigned int limit);

static inline bool one_in(unsigned int times)
{
	return !random_below(times);
}

void random_core_event(struct perf_event_attr *attr);

/* The type of an uncore PMU that exists now, or -1. */
int random_uncore_type(void);
void random_uncore_event(struct perf_event_attr *attr, int type);

/* Has it the code that a CHA takes for "what counter 0 adds"? */
bool may_follow_counter_0(const struct perf_event_attr *attr);

/* Is this one that cannot be on a counter for any time and stay at 0? */
bool always_counts(const struct perf_event_attr *attr);

#endif
