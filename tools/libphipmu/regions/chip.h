/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The events of the whole chip, in regions. They are counted from when the first thread
 * begins a region of some name until the last has ended it: a window.
 */
#ifndef PHIPMU_REGIONS_CHIP_H
#define PHIPMU_REGIONS_CHIP_H

#include "metrics/metrics.h"
#include "tree.h"

struct phi_chip_counter {
	const struct phi_group_event *event;
	int fds[PHI_MAX_BOXES], boxes;
	struct phi_sensor sensor;
};

/* Starts as zeros. */
struct phi_chip_counters {
	struct phi_chip_counter *at;
	int size;
	void *windows;
};

/* Returns the event's index. It counts from then on. */
int phi_chip_add(struct phi_chip_counters *chip, const struct phi_group_event *event);
void phi_chip_close(struct phi_chip_counters *chip);

/* These need the lock of the regions. The last thread adds the window to its own @tallies. */
void phi_window_enter(struct phi_chip_counters *chip, struct phi_region *region);
void phi_window_leave(const struct phi_chip_counters *chip, struct phi_region *region,
		      struct phi_tally *tallies);
/* For a child, in which the threads that were inside are gone. */
void phi_windows_forget(struct phi_chip_counters *chip);

/* In the event's unit, from what a row has for windows of @ticks in all. */
double phi_chip_value(const struct phi_chip_counter *counter, uint64_t count, uint64_t ticks);

#endif
