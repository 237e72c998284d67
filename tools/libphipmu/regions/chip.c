// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "chip.h"

struct phi_window {
	char name[PHIPMU_MAX_NAME + 1];
	int inside;
	uint64_t began;
	struct phipmu_count at_begin[];
};

static void close_counter(struct phi_chip_counter *counter)
{
	if (counter->event->sensor)
		phi_sensor_close(&counter->sensor);
	while (counter->boxes)
		close(counter->fds[--counter->boxes]);
}

static int open_boxes(struct phi_chip_counter *counter)
{
	const struct phi_event *event = &counter->event->event;
	const char *name = counter->event->text;
	struct phi_box boxes[PHI_MAX_BOXES];
	int count = phi_event_boxes(event, boxes);
	struct phi_attr attr;

	if (!count)
		return phi_no_boxes(event);
	if (phi_find_fault(event, &name, 1) == PHI_FAULT_FATAL)
		return -phi_last_error()->errno_value;
	phi_attr_init(&attr, event);
	attr.flags &= ~PHI_ATTR_DISABLED;
	for (int i = 0; i < count; i++) {
		attr.type = boxes[i].type;
		counter->fds[i] = phi_perf_open(&attr, -1, boxes[i].cpu, -1);
		if (counter->fds[i] < 0)
			return phi_perf_refused(counter->fds[i], name);
		counter->boxes++;
	}
	return 0;
}

int phi_chip_add(struct phi_chip_counters *chip, const struct phi_group_event *event)
{
	struct phi_chip_counter counter = { .event = event };
	int error;

	for (int i = 0; i < chip->size; i++) {
		if (phi_count_the_same(chip->at[i].event, event))
			return i;
	}
	error = event->sensor ? phi_sensor_open(&counter.sensor, event->sensor) : open_boxes(&counter);
	if (!error && !phi_make_room(&chip->at, chip->size, sizeof(counter)))
		error = -ENOMEM;
	if (error) {
		close_counter(&counter);
		return error;
	}
	chip->at[chip->size] = counter;
	return chip->size++;
}

void phi_windows_forget(struct phi_chip_counters *chip)
{
	tdestroy(chip->windows, free);
	chip->windows = NULL;
}

void phi_chip_close(struct phi_chip_counters *chip)
{
	while (chip->size)
		close_counter(&chip->at[--chip->size]);
	free(chip->at);
	phi_windows_forget(chip);
}

static bool is_gauge(const struct phi_chip_counter *counter)
{
	return counter->event->sensor && !counter->event->sensor->energy_event;
}

/* The flag says that it could not be read. */
static struct phipmu_count read_counter(const struct phi_chip_counter *counter)
{
	struct phipmu_count sum = { 0 };
	struct phi_count count;

	if (counter->event->sensor)
		sum.flags = !phi_sensor_read(&counter->sensor, &sum.value);
	for (int i = 0; i < counter->boxes && !sum.flags; i++) {
		sum.flags = !!phi_perf_read(counter->fds[i], &count);
		sum.value += count.value;
		sum.time_enabled += count.time_enabled;
		sum.time_running += count.time_running;
	}
	return sum;
}

static int compare_names(const void *one, const void *other)
{
	return strcmp(one, other);
}

/* NULL if there is no memory; the region then has no window. */
static struct phi_window *window_called(struct phi_chip_counters *chip, const char *name)
{
	struct phi_window **found = tfind(name, &chip->windows, compare_names), *window;

	if (found)
		return *found;
	window = calloc(1, sizeof(*window) + chip->size * sizeof(*window->at_begin));
	if (window && tsearch(strcpy(window->name, name), &chip->windows, compare_names))
		return window;
	free(window);
	return NULL;
}

void phi_window_enter(struct phi_chip_counters *chip, struct phi_region *region)
{
	struct phi_window *window = region->window ?: window_called(chip, region->name);

	region->window = window;
	if (!window || window->inside++)
		return;
	window->began = phi_ticks();
	for (int i = 0; i < chip->size; i++) {
		if (!is_gauge(&chip->at[i]))
			window->at_begin[i] = read_counter(&chip->at[i]);
	}
}

void phi_window_leave(const struct phi_chip_counters *chip, struct phi_region *region,
		      struct phi_tally *tallies)
{
	struct phi_window *window = region->window;
	uint64_t ticks;

	if (!window || --window->inside)
		return;
	ticks = phi_ticks() - window->began;
	region->row.window_ticks += ticks;
	for (int i = 0; i < chip->size; i++) {
		struct phipmu_count now = read_counter(&chip->at[i]);

		tallies[i].at_begin = window->at_begin[i];
		if (now.flags || window->at_begin[i].flags)
			tallies[i].lost_ticks += ticks;
		else if (is_gauge(&chip->at[i]))
			tallies[i].count += now.value * ticks;
		else
			phi_tally_add(&tallies[i], &now, ticks);
	}
}

double phi_chip_value(const struct phi_chip_counter *counter, uint64_t count, uint64_t ticks)
{
	const struct phi_sensor_kind *sensor = counter->event->sensor;

	return (sensor ? sensor->scale : 1) * count / (is_gauge(counter) ? ticks : 1);
}
