/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A group in memory, and how it is put together. */
#ifndef PHI_METRICS_GROUP_H
#define PHI_METRICS_GROUP_H

#include "formula.h"
#include "kernel/kernel.h"

/* LIKWID knows 294 counters on Knights Landing. */
#define PHI_MAX_GROUP_EVENTS	512
#define PHI_MAX_GROUP_METRICS	1024

struct phi_group_event {
	char *id;				/* what formulas call it */
	char *text;
	const struct phi_sensor_kind *sensor;	/* if it is one; then @event is not set */
	struct phi_event event;
	int team;				/* the same for those to be counted together */
};

struct phi_quantity {
	const char *unit;
	bool adds_up;		/* over boxes, intervals and ranks; so it also has a rate */
	bool is_whole;
	const char *rate_unit;	/* if a table is to show the rate */
	double rate_divisor;
};

/* Up to one without a unit. The last before that is "", for LIKWID's metrics. */
extern const struct phi_quantity phi_quantities[];
const struct phi_quantity *phi_quantity_named(const char *unit);

enum phi_kind { PHI_EXACT, PHI_ESTIMATE, PHI_UPPER_BOUND, PHI_LOWER_BOUND, PHI_KINDS };

/* As in CSV and JSON; and as between a metric and its formula. */
extern const char *const phi_kind_names[PHI_KINDS], *const phi_kind_signs[PHI_KINDS];

struct phi_metric {
	char *name, *meaning;
	char *label;				/* from an event's name=, or NULL */
	const struct phi_quantity *quantity;
	enum phi_kind kind;
	unsigned int modes;			/* bit n: it holds in memory mode n. 0 for all */
	char *text;				/* of the formula */
	struct phi_formula formula;
	/* The event whose boxes or CPUs each have a value; -1 if there is only a total. */
	int parts_from;
};

struct phi_group {
	char *name, *summary;
	char *likwid_names;			/* of the groups that it answers for, or NULL */
	enum phi_chip chip;
	bool has_free_names;			/* its metrics' names need not be identifiers */
	struct phi_group_event *events;
	struct phi_metric *metrics;
	int event_count, metric_count;
};

#define phi_for_each_metric(metric, group)				\
	for (const struct phi_metric *metric = (group)->metrics;	\
	     metric < (group)->metrics + (group)->metric_count; metric++)

static inline bool phi_in_mode(const struct phi_metric *metric, enum phi_memory_mode mode)
{
	return !metric->modes || metric->modes & 1U << mode;
}

/* Only one rank of a node counts such an event, and it needs a privilege. */
static inline bool phi_counts_whole_chip(const struct phi_group_event *event)
{
	return event->sensor || event->event.unit->boxes;
}

bool phi_count_the_same(const struct phi_group_event *one, const struct phi_group_event *other);
bool phi_group_depends_on_mode(const struct phi_group *group);
bool phi_group_needs(const struct phi_group *group, int event, enum phi_memory_mode mode);

/* All texts are copied. After an error the group is fit only to be freed. */
struct phi_group *phi_group_new(enum phi_chip chip, const char *name);
void phi_group_free(struct phi_group *group);
int phi_set_text(char **field, const char *text);

/* @text is an event or a sensor. With @parsed, it only names that. */
int phi_group_add_event(struct phi_group *group, const char *id, const char *text,
			const struct phi_event *parsed);

/* Takes the name, quantity, kind, modes and text of @wanted. */
int phi_group_add_metric(struct phi_group *group, const struct phi_metric *wanted);

/* The last event by itself, as a metric. */
int phi_group_add_count(struct phi_group *group, const char *name);

/* The total of another group's metric, with the events that it needs. */
int phi_group_borrow(struct phi_group *group, const struct phi_group *from,
		     const struct phi_metric *metric);

/* The events of a list, each as a metric of its own. */
int phi_group_of_list(enum phi_chip chip, const struct phi_list *list, struct phi_group **out);

#endif
