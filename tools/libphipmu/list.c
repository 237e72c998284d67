// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* From a list of events to what one thread can really count. */
#include <errno.h>
#include <stdlib.h>

#include "knc.h"
#include "offcore.h"
#include "set.h"

static int parse_one(const char *name, struct phi_attr *attr)
{
	struct phi_event event;
	int error = phi_event_parse(phi_this_chip(), name, &event) ?: phi_offcore_check(&event);

	if (error)
		return error;
	if (event.unit->boxes)
		return phi_fail(EOPNOTSUPP, "%s counts the whole chip, not a thread; use 'phipmu stat'",
				name);
	if (phi_is_offcore(&event) && phi_offcore_ignored())
		return phi_fail(EOPNOTSUPP, "%s: this kernel ignores offcore values; try 'phipmu doctor'",
				name);
	phi_attr_init(attr, &event);
	return 0;
}

int phi_event_list_parse(const char *events, struct phi_event_list *list)
{
	char *rest, *name;
	int error = 0;

	list->size = 0;
	list->text = phi_event_ungroup(events ?: "");
	if (!list->text)
		return -ENOMEM;

	for (rest = list->text; !error && (name = phi_event_next(&rest)); list->size++) {
		if (list->size == PHIPMU_MAX_EVENTS) {
			error = phi_fail(E2BIG, "a set can have at most %d events", list->size);
			break;
		}
		list->names[list->size] = name;
		error = parse_one(name, &list->attrs[list->size]);
	}
	if (!error && !list->size)
		error = phi_fail(EINVAL, "the list of events is empty");
	error = error ?: phi_knc_check(list->attrs, list->size);
	if (error)
		free(list->text);
	return error;
}
