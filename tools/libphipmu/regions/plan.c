// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "plan.h"

#define DEFAULT_EVENTS "cycles,instructions"

static int column_among_own(const struct phi_plan *plan, const struct phi_attr *attr)
{
	for (int i = 0; i < plan->events.size; i++) {
		if (!memcmp(&plan->events.attrs[i], attr, sizeof(*attr)))
			return i;
	}
	return -1;
}

/*
 * No event joins a team: a region is called many times, so that scaling evens out, and
 * events that fit the counters together are then read without a system call.
 */
static int add_thread_event(struct phi_plan *plan, const struct phi_group *group,
			    const struct phi_group_event *wanted)
{
	struct phi_event_list *list = &plan->events;
	const char *name = group->has_free_names ? wanted->text : wanted->id;
	int column;
	struct phi_attr attr;

	phi_attr_init(&attr, &wanted->event);
	column = column_among_own(plan, &attr);
	if (column >= 0)
		return column;
	if (list->size == PHIPMU_MAX_EVENTS)
		return phi_fail(E2BIG, PHI_E_LIST_TOO_LONG, .limit = PHIPMU_MAX_EVENTS);
	column = list->size++;
	list->names[column] = name;
	list->attrs[column] = attr;
	list->parsed[column] = wanted->event;
	list->leaders[column] = column;
	list->weak[column] = false;
	return column;
}

/* A user who may not count the whole chip still gets the rest. */
static int add_chip_event(struct phi_plan *plan, const struct phi_group_event *wanted)
{
	int index = phi_rank_leads_node() ? phi_chip_add(&plan->chip, wanted) : -1;

	if (index >= 0)
		return plan->events.size + index;
	if (!*plan->left_out && !phi_rank_leads_node())
		strcpy(plan->left_out, "another rank of this node counts the whole chip");
	else if (!*plan->left_out && phi_last_error()->cause != PHI_E_NO_SENSOR)
		phi_append(plan->left_out, sizeof(plan->left_out), "%s", phipmu_error());
	return -1;
}

static int add_events(struct phi_plan *plan, bool of_whole_chip)
{
	for (int g = 0; g < plan->groups.size; g++) {
		const struct phi_group *group = plan->groups.at[g];

		for (int i = 0; i < group->event_count; i++) {
			const struct phi_group_event *wanted = &group->events[i];
			int *column = &plan->columns[g][i];

			if (phi_counts_whole_chip(wanted) != of_whole_chip)
				continue;
			*column = -1;
			if (!phi_group_needs(group, i, plan->mode))
				continue;
			*column = of_whole_chip ? add_chip_event(plan, wanted) :
						  add_thread_event(plan, group, wanted);
			if (!of_whole_chip && *column < 0)
				return *column;
		}
	}
	return 0;
}

static int load_groups(struct phi_plan *plan, const char *typed)
{
	int error = phi_groups_add(&plan->groups, phi_this_chip(), typed);

	for (int i = 0; !error && i < plan->groups.size; i++) {
		plan->columns[i] = calloc(plan->groups.at[i]->event_count, sizeof(int));
		if (!plan->columns[i])
			error = phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "the groups");
	}
	if (!error && phi_groups_depend_on_mode(&plan->groups))
		plan->mode = phi_detect_memory_mode(phi_rank_leads_node());
	return error;
}

int phi_plan_make(struct phi_plan *plan, const char *events, const char *groups)
{
	int error;

	memset(plan, 0, sizeof(*plan));
	plan->mode = PHI_MEMORY_UNKNOWN;
	error = events ? phi_event_list_parse(events, &plan->events) : 0;
	plan->shown = plan->events.size;
	if (!error && groups)
		error = load_groups(plan, groups) ?: add_events(plan, false) ?:
			phi_event_list_check(&plan->events);
	if (!error && !plan->events.size)
		error = phi_event_list_parse(DEFAULT_EVENTS, &plan->events);
	plan->shown = plan->shown ?: plan->events.size;
	return error ?: add_events(plan, true);
}

void phi_plan_free(struct phi_plan *plan)
{
	phi_chip_close(&plan->chip);
	for (int i = 0; i < plan->groups.size; i++)
		free(plan->columns[i]);
	phi_groups_free(&plan->groups);
	free(plan->events.text);
}
