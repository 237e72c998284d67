// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "group.h"

const struct phi_quantity phi_quantities[] = {
	{ "events", .adds_up = true, .is_whole = true },
	{ "bytes", .adds_up = true, .is_whole = true, "GB/s", 1e9 },
	{ "flops", .adds_up = true, .is_whole = true, "GFLOP/s", 1e9 },
	{ "nanoseconds", .adds_up = true, .is_whole = true },
	{ "joules", .adds_up = true, .rate_unit = "W", 1 },
	{ .unit = "ratio" }, { .unit = "cycles" }, { .unit = "hertz", .is_whole = true },
	{ .unit = "watts" }, { .unit = "celsius" }, { .unit = "" },
	{ 0 }
};

const char *const phi_kind_names[] = { "exact", "estimate", "upper-bound", "lower-bound" };
const char *const phi_kind_signs[] = { "=", "~", "<=", ">=" };

const struct phi_quantity *phi_quantity_named(const char *unit)
{
	for (const struct phi_quantity *quantity = phi_quantities; quantity->unit; quantity++) {
		if (!strcasecmp(quantity->unit, unit))
			return quantity;
	}
	return NULL;
}

bool phi_count_the_same(const struct phi_group_event *one, const struct phi_group_event *other)
{
	char texts[2][PHI_MAX_EVENT_TEXT];

	if (one->sensor || other->sensor)
		return one->sensor == other->sensor;
	phi_perf_string(&one->event, texts[0]);
	phi_perf_string(&other->event, texts[1]);
	return !strcmp(texts[0], texts[1]);
}

bool phi_group_depends_on_mode(const struct phi_group *group)
{
	phi_for_each_metric(metric, group) {
		if (metric->modes)
			return true;
	}
	return false;
}

bool phi_group_needs(const struct phi_group *group, int event, enum phi_memory_mode mode)
{
	phi_for_each_metric(metric, group) {
		phi_for_each_step(step, &metric->formula) {
			if (step->operation == PHI_EVENT && step->event == event &&
			    phi_in_mode(metric, mode))
				return true;
		}
	}
	return false;
}

int phi_set_text(char **field, const char *text)
{
	free(*field);
	*field = strdup(text);
	return *field ? 0 : phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "a group");
}

struct phi_group *phi_group_new(enum phi_chip chip, const char *name)
{
	struct phi_group *group = calloc(1, sizeof(*group));

	if (!group) {
		phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "a group");
		return NULL;
	}
	group->chip = chip;
	if (!phi_set_text(&group->name, name) && !phi_set_text(&group->summary, ""))
		return group;
	phi_group_free(group);
	return NULL;
}

void phi_group_free(struct phi_group *group)
{
	if (!group)
		return;
	for (int i = 0; i < group->event_count; i++) {
		free(group->events[i].id);
		free(group->events[i].text);
	}
	phi_for_each_metric(metric, group) {
		free(metric->name);
		free(metric->meaning);
		free(metric->label);
		free(metric->text);
		free(metric->formula.steps);
	}
	free(group->events);
	free(group->metrics);
	free(group->name);
	free(group->summary);
	free(group->likwid_names);
	free(group);
}

static int event_called(const struct phi_group *group, const char *id)
{
	for (int i = 0; i < group->event_count; i++) {
		if (!strcasecmp(group->events[i].id, id))
			return i;
	}
	return -1;
}

int phi_group_add_event(struct phi_group *group, const char *id, const char *text,
			const struct phi_event *parsed)
{
	struct phi_group_event *added;
	int error;

	if (event_called(group, id) >= 0)
		return phi_fail(EINVAL, PHI_E_NAME_TAKEN, .subject = id);
	if (group->event_count == PHI_MAX_GROUP_EVENTS)
		return phi_fail(E2BIG, PHI_E_GROUP_TOO_LARGE, .limit = PHI_MAX_GROUP_EVENTS,
				.subject = "events");
	if (!phi_make_room(&group->events, group->event_count, sizeof(*added)))
		return -ENOMEM;
	added = &group->events[group->event_count];
	*added = (struct phi_group_event) {
		.sensor = phi_sensor_named(text), .team = group->event_count++,
	};
	error = phi_set_text(&added->id, id) ?: phi_set_text(&added->text, text);
	if (error || added->sensor)
		return error;
	if (parsed)
		added->event = *parsed;
	else
		error = phi_event_parse(group->chip, text, &added->event);
	return error ?: phi_event_check(&added->event);
}

static bool share_a_mode(const struct phi_metric *one, const struct phi_metric *other)
{
	return !one->modes || !other->modes || one->modes & other->modes;
}

static int append_event(struct phi_formula *formula, int event)
{
	return phi_formula_append(formula,
				  &(struct phi_step) { .operation = PHI_EVENT, .event = event }, 1);
}

/* The last three are LIKWID's. */
static int append_constant(struct phi_formula *formula, const char *name)
{
	struct phi_step steps[] = { { .number = 1 }, { .operation = PHI_HERTZ },
				    { .operation = PHI_DIVIDE }, { .operation = PHI_SECONDS } };
	struct phi_node nodes[PHI_MAX_NODES];

	if (!strcasecmp(name, "time"))
		return phi_formula_append(formula, &steps[3], 1);
	if (!strcasecmp(name, "clock"))
		return phi_formula_append(formula, &steps[1], 1);
	if (!strcasecmp(name, "inverseClock"))
		return phi_formula_append(formula, steps, 3);
	if (!strcasecmp(name, "num_numadomains"))
		steps[0].number = phi_nodes(nodes) ?: 1;
	else if (strcasecmp(name, "num_sockets"))
		return phi_fail(EINVAL, PHI_E_UNKNOWN_IN_FORMULA, .subject = name);
	return phi_formula_append(formula, steps, 1);
}

/* For the last metric of the group. */
static int resolve(const void *context, const char *name, struct phi_formula *formula)
{
	const struct phi_group *group = context;
	const struct phi_metric *last = &group->metrics[group->metric_count - 1];
	int event = event_called(group, name);

	if (event >= 0)
		return append_event(formula, event);
	for (const struct phi_metric *metric = group->metrics; metric < last; metric++) {
		bool covers = !metric->modes || (last->modes && !(last->modes & ~metric->modes));

		if (covers && !strcasecmp(metric->name, name))
			return phi_formula_append(formula, metric->formula.steps, metric->formula.size);
	}
	for (event = 0; event < group->event_count; event++) {
		if (!strcasecmp(group->events[event].text, name))
			return append_event(formula, event);
	}
	return append_constant(formula, name);
}

/* The two kinds of EDC box are numbered alike, so they make one formula for each. */
static int find_parts(const struct phi_group *group, const struct phi_formula *formula)
{
	const struct phi_group_event *first = NULL;

	phi_for_each_step(step, formula) {
		const struct phi_group_event *event;

		if (step->operation != PHI_EVENT || step->in_total)
			continue;
		event = &group->events[step->event];
		first = first ?: event;
		if (event->sensor || event->event.unit->boxes != first->event.unit->boxes ||
		    event->event.box != first->event.box)
			return -1;
	}
	return first ? first - group->events : -1;
}

/* As yet without a formula. */
static int start_metric(struct phi_group *group, const struct phi_metric *wanted,
			struct phi_metric **added)
{
	phi_for_each_metric(metric, group) {
		if (!strcasecmp(metric->name, wanted->name) && share_a_mode(metric, wanted))
			return phi_fail(EINVAL, PHI_E_NAME_TAKEN, .subject = wanted->name);
	}
	if (group->metric_count == PHI_MAX_GROUP_METRICS)
		return phi_fail(E2BIG, PHI_E_GROUP_TOO_LARGE, .limit = PHI_MAX_GROUP_METRICS,
				.subject = "metrics");
	if (!phi_make_room(&group->metrics, group->metric_count, sizeof(**added)))
		return -ENOMEM;
	*added = &group->metrics[group->metric_count++];
	**added = (struct phi_metric) {
		.quantity = wanted->quantity, .kind = wanted->kind, .modes = wanted->modes,
		.parts_from = -1,
	};
	return phi_set_text(&(*added)->name, wanted->name) ?:
	       phi_set_text(&(*added)->meaning, wanted->meaning ?: wanted->name) ?:
	       phi_set_text(&(*added)->text, wanted->text);
}

int phi_group_add_metric(struct phi_group *group, const struct phi_metric *wanted)
{
	struct phi_metric *added = NULL;
	int error = start_metric(group, wanted, &added) ?:
		    phi_formula_parse(&added->formula, wanted->text, resolve, group);

	if (!error)
		added->parts_from = find_parts(group, &added->formula);
	return error;
}

int phi_group_add_count(struct phi_group *group, const char *name)
{
	const struct phi_group_event *last = &group->events[group->event_count - 1];
	const char *unit = last->sensor ? last->sensor->unit :
			   phi_is_clock(last->event.type, last->event.config[0]) ? "nanoseconds" :
										   "events";

	return phi_group_add_metric(group, &(struct phi_metric) {
		.name = (char *)name, .meaning = "Events", .quantity = phi_quantity_named(unit),
		.text = last->id,
	});
}

int phi_group_borrow(struct phi_group *group, const struct phi_group *from,
		     const struct phi_metric *metric)
{
	struct phi_metric *added = NULL;
	int error = start_metric(group, metric, &added) ?:
		    phi_formula_append(&added->formula, metric->formula.steps, metric->formula.size);

	for (int i = 0; !error && i < added->formula.size; i++) {
		struct phi_step *step = &added->formula.steps[i];
		const struct phi_group_event *event = &from->events[step->event];

		if (step->operation != PHI_EVENT)
			continue;
		step->event = event_called(group, event->id);
		if (step->event < 0 || strcmp(group->events[step->event].text, event->text)) {
			step->event = group->event_count;
			error = phi_group_add_event(group, event->id, event->text, &event->event);
		}
	}
	if (!error && metric->parts_from >= 0 && !phi_counts_whole_chip(&from->events[metric->parts_from]))
		added->parts_from = find_parts(group, &added->formula);
	return error;
}

/* As in '{cycles,instructions},{cycles,branches}'. Prometheus refuses a series that repeats. */
static int add_typed(struct phi_group *group, const struct phi_list *list, int index)
{
	const struct phi_list_entry *entry = &list->entries[index];
	char id[16], name[PHI_MAX_EVENT_TEXT + 16];
	int copy = 1, error;

	for (int i = 0; i < index; i++)
		copy += !strcasecmp(list->entries[i].typed, entry->typed);
	snprintf(id, sizeof(id), "e%d", index + 1);
	snprintf(name, sizeof(name), copy == 1 ? "%s" : "%s#%d", entry->typed, copy);
	error = phi_group_add_event(group, id, entry->typed, NULL) ?: phi_group_add_count(group, name);
	if (error)
		return error;
	group->events[index].team = entry->leader;
	return entry->name ? phi_set_text(&group->metrics[index].label, entry->name) : 0;
}

int phi_group_of_list(enum phi_chip chip, const struct phi_list *list, struct phi_group **out)
{
	struct phi_group *group = phi_group_new(chip, "events");
	int error = group ? phi_set_text(&group->summary, "the events of -e") : -ENOMEM;

	for (int i = 0; !error && i < list->size; i++)
		error = add_typed(group, list, i);
	if (error) {
		phi_group_free(group);
		return error;
	}
	group->has_free_names = true;
	*out = group;
	return 0;
}
