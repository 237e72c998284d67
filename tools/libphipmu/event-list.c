// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "event-list.h"

static int parse_one(const char *typed, struct phi_event *event)
{
	int error = phi_event_parse(phi_this_chip(), typed, event) ?: phi_event_check(event);

	if (phi_sensor_named(typed) || (!error && event->unit->boxes))
		return phi_fail(EOPNOTSUPP, PHI_E_COUNTS_WHOLE_CHIP, .subject = typed);
	return error;
}

/* In one block, which a set can take over. */
static int keep_names(const struct phi_list *typed, struct phi_event_list *list)
{
	size_t size = 0;
	char *next;

	for (int i = 0; i < typed->size; i++)
		size += strlen(phi_list_label(&typed->entries[i])) + 1;
	list->text = malloc(size);
	if (!list->text)
		return phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "the list of events");
	next = list->text;
	for (int i = 0; i < typed->size; i++) {
		list->names[i] = next;
		next = stpcpy(next, phi_list_label(&typed->entries[i])) + 1;
	}
	return 0;
}

int phi_event_list_check(const struct phi_event_list *list)
{
	if (phi_find_fault(list->parsed, list->names, list->size) == PHI_FAULT_FATAL)
		return -phi_last_error()->errno_value;
	return 0;
}

static int parse_all(const struct phi_list *typed, struct phi_event_list *list)
{
	struct phi_event *events = list->parsed;

	if (!typed->size)
		return phi_fail(EINVAL, PHI_E_LIST_EMPTY);
	if (typed->size > PHIPMU_MAX_EVENTS)
		return phi_fail(E2BIG, PHI_E_LIST_TOO_LONG, .limit = PHIPMU_MAX_EVENTS);
	for (int i = 0; i < typed->size; i++) {
		int error = parse_one(typed->entries[i].typed, &events[i]);

		if (error)
			return error;
		list->names[i] = typed->entries[i].typed;
		list->leaders[i] = typed->entries[i].leader;
		list->weak[i] = events[i].modifiers & PHI_MOD_WEAK;
		phi_attr_init(&list->attrs[i], &events[i]);
	}
	list->size = typed->size;
	return phi_event_list_check(list) ?: keep_names(typed, list);
}

int phi_event_list_parse(const char *events, struct phi_event_list *list)
{
	struct phi_list typed = { .size = 0 };
	int error;

	list->size = 0;
	error = phi_list_add(&typed, events ?: "") ?: parse_all(&typed, list);
	phi_list_free(&typed);
	return error;
}
