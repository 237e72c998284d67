// SPDX-License-Identifier: GPL-2.0
/*
 * would-open ROOT LIST: what each event means on that made-up Knights Landing,
 * a line for each box, in log-perf's form and followed by the event as typed.
 * would-open alone: each field of each PMU, as sysfs has them.
 */
#include <stdio.h>

#include "kernel/kernel.h"
#include "phipmu.h"

static void print_fields(void)
{
	phi_for_each_unit(unit, PHI_KNL) {
		for (const struct phi_field *field = unit->fields; field->name; field++)
			printf("%s %u %s config%s:%d-%d\n", unit->pmu, unit->boxes, field->name,
			       field->word ? "1" : "", field->low, field->high);
	}
}

static void print_event(const char *typed, const struct phi_event *event, bool is_member)
{
	struct phi_box boxes[PHI_MAX_BOXES] = { { .type = event->type } };
	int count = event->unit->boxes ? phi_event_boxes(event, boxes) : 1;
	bool has_levels = event->user || event->kernel;
	struct phi_attr attr;

	phi_attr_init(&attr, event);
	for (int i = 0; i < count; i++)
		printf("%u %#lx %#lx -u%d -k%d -host%d I%d D%d e%d p%d member%d\t%s\n", boxes[i].type,
		       attr.config, attr.config1, !!(attr.flags & PHI_ATTR_EXCLUDE_USER),
		       has_levels && attr.flags & PHI_ATTR_EXCLUDE_KERNEL,
		       !!(attr.flags & PHI_ATTR_EXCLUDE_HOST), !!(attr.flags & PHI_ATTR_EXCLUDE_IDLE),
		       !!(attr.flags & PHI_ATTR_PINNED), !!(attr.flags & PHI_ATTR_EXCLUSIVE),
		       event->precise, is_member, typed);
}

int main(int argc, char **argv)
{
	struct phi_list list = { .size = 0 };
	struct phi_event event;
	int status = 0;

	if (argc != 3) {
		print_fields();
		return 0;
	}
	phi_sysroot = argv[1];
	if (phi_list_add(&list, argv[2]))
		status = fprintf(stderr, "%s\n", phipmu_error());
	for (int i = 0; i < list.size; i++) {
		const struct phi_list_entry *entry = &list.entries[i];

		if (phi_event_parse(PHI_KNL, entry->typed, &event))
			status = fprintf(stderr, "%s: %s\n", entry->typed, phipmu_error());
		else
			print_event(entry->typed, &event, entry->leader != i);
	}
	phi_list_free(&list);
	return !!status;
}
