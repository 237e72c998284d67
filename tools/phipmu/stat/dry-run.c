// SPDX-License-Identifier: GPL-2.0
/* What a run would count, and how its metrics follow from that. */
#include <stdlib.h>

#include "common/output.h"
#include "print.h"

static const struct meter_event *counted_for(const struct meter *meter,
					     const struct phi_counts *counts)
{
	for_each_event(counted, meter) {
		if (&counted->counts == counts)
			return counted;
	}
	return NULL;
}

static void print_events(const struct meter *meter, const struct phi_measurement *run)
{
	struct table table = { .align = "lllr" };
	size_t counters = 0;

	for (int i = 0; i < run->group->event_count; i++) {
		const struct meter_event *counted = counted_for(meter, run->counts[i]);
		const struct phi_group_event *event = &run->group->events[i];
		char perf[PHI_MAX_EVENT_TEXT];

		if (!counted)
			continue;
		if (!event->sensor)
			phi_perf_string(&event->event, perf);
		table_text(&table, "");
		table_text(&table, event->id);
		table_text(&table, event->sensor ? event->sensor->name : perf);
		table_cell(&table, event->sensor ? "sensor" : "%zu", counted->size);
		counters += counted->size;
	}
	printf("%zu counters:\n", counters);
	table_print(&table, stdout);
}

static void print_line(const char *start, const char *text, const char *end)
{
	char *plain = printable(text);

	printf("%s%s%s", start, plain, end);
	free(plain);
}

void print_plan(const struct meter *meter)
{
	for (const struct phi_measurement *run = meter->runs; run < meter->runs + meter->groups.size;
	     run++) {
		print_line(run == meter->runs ? "" : "\n", run->group->name, ": ");
		print_line("", run->group->summary, "\n");
		if (mode_name(run))
			printf("memory mode: %s\n", mode_name(run));
		print_events(meter, run);
		puts("metrics:");
		phi_for_each_metric(metric, run->group) {
			if (!phi_has_metric(run, metric))
				continue;
			print_line("  ", metric->name, " ");
			printf("%s %s\n", phi_kind_signs[metric->kind], metric->text);
			if (!run->group->has_free_names)
				print_line("      ", metric->meaning, "\n");
		}
	}
}
