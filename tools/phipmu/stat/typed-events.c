// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "common/cli.h"
#include "plan.h"
#include "typed-events.h"

/* As in '{cycles,instructions},{cycles,branches}'. Prometheus refuses a series that repeats. */
static const char *unique_name(const struct phi_list *list, int index)
{
	const char *typed = list->entries[index].typed;
	int copy = 1;

	for (int i = 0; i < index; i++)
		copy += !strcmp(list->entries[i].typed, typed);
	return copy == 1 ? typed : text_printf("%s#%d", typed, copy);
}

const struct phi_group *group_of_typed_events(const struct phi_list *list, enum phi_chip chip)
{
	static struct phi_group group = { .name = "events", .meaning = "the events of -e" };

	if (list->size > PHI_GROUP_EVENTS)
		usage_error("-e takes at most %d events", PHI_GROUP_EVENTS);
	group.chip = chip;
	for (int i = 0; i < list->size; i++) {
		const char *id = text_printf("e%d", i + 1), *typed = list->entries[i].typed;
		struct phi_event event;

		if (phi_event_parse(chip, typed, &event))
			usage_error("%s", phipmu_error());
		group.events[i] = (struct phi_group_event) { id, .event = typed };
		group.metrics[i] = (struct phi_metric) {
			unique_name(list, i), "Events",
			phi_is_clock(event.type, event.config[0]) ?
				QUANTITY_NANOSECONDS : QUANTITY_EVENTS, .sum = id,
		};
	}
	return &group;
}
