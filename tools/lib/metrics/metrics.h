/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Groups: which events to count, and what to work out from them. */
#ifndef PHI_METRICS_H
#define PHI_METRICS_H

#include "events/events.h"

#define PHI_GROUP_EVENTS	64
#define PHI_GROUP_METRICS	PHI_GROUP_EVENTS

struct phi_group_event {
	const char *id;
	const char *event;
	unsigned int modes;		/* the memory modes that need it; 0 for all */
	bool with_previous;		/* the two must be on the counters together */
};

enum phi_quantity {
	QUANTITY_EVENTS,
	QUANTITY_BYTES,			/* the events are cache lines */
	QUANTITY_RATIO,
	QUANTITY_CYCLES,
	QUANTITY_NANOSECONDS,
};

/*
 * A sum, or one sum divided by another. A sum names events by their ids, as in
 * "a + b - c". There is a value for each box that counts its first event, and
 * a total.
 */
struct phi_metric {
	const char *name;
	const char *meaning;
	enum phi_quantity quantity;
	const char *sum;
	const char *per;
	bool per_total;			/* a box's value is divided by all boxes' */
	/* @less is taken off each box, cut down so that its total stays within @less_limit's. */
	const char *less, *less_limit;
	unsigned int modes;
};

/* Each list ends with an entry of zeros. */
struct phi_group {
	const char *name;
	enum phi_chip chip;
	const char *meaning;
	struct phi_group_event events[PHI_GROUP_EVENTS + 1];
	struct phi_metric metrics[PHI_GROUP_METRICS + 1];
};

/* Up to NULL. */
extern const struct phi_group *const phi_groups[];

/* Whether an event or a metric with these @modes belongs to a run in @mode. */
static inline bool phi_in_mode(unsigned int modes, enum phi_memory_mode mode)
{
	return !modes || modes & 1U << mode;
}

struct phi_amount {
	double value;			/* scaled up to the whole interval */
	double counted;			/* the part of the time; 0: there is no value */
};

struct phi_measured_event {
	const char *id;
	const struct phi_unit *unit;
	uint64_t boxes;			/* bit n: box n counts it. A core event has bit 0. */
	struct phi_amount amounts[PHI_MAX_BOXES];
};

/* What a group's events have counted in one interval. It has every event of its mode. */
struct phi_measurement {
	const struct phi_group *group;
	enum phi_memory_mode mode;
	struct phi_measured_event events[PHI_GROUP_EVENTS];
	size_t size;
};

struct phi_result {
	const struct phi_metric *metric;
	const struct phi_unit *unit;
	uint64_t boxes;			/* those with a value; none for a core metric */
	/* A ratio whose divisor is 0 has the value NAN. */
	struct phi_amount by_box[PHI_MAX_BOXES], total;
};

/* Returns how many results there are. */
size_t phi_evaluate(const struct phi_measurement *measurement,
		    struct phi_result results[PHI_GROUP_METRICS]);

#endif
