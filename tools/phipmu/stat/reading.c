// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "common/cli.h"
#include "reading.h"

/* Which metrics there are is settled once the meter is open. */
static void list_results(struct reading *reading)
{
	for_each_run(run, reading) {
		phi_for_each_metric(metric, run->group) {
			if (!phi_has_metric(run, metric))
				continue;
			*APPEND(reading->results, reading->size) = (struct result) {
				run, metric, phi_is_user_only(run, metric),
				.unit = phi_parts_of(run, metric) ?
					run->group->events[metric->parts_from].event.unit : NULL,
			};
		}
	}
}

static void add_row(struct result *result, int part)
{
	result->rows[result->size++] =
		(struct row) { part, phi_evaluate(result->run, result->metric, part) };
}

void reading_update(struct reading *reading)
{
	if (!reading->results)
		list_results(reading);
	reading->seconds = reading->meter->runs->seconds;
	reading->time += reading->seconds;
	for (struct result *result = reading->results; result < reading->results + reading->size;
	     result++) {
		const struct phi_counts *parts = phi_parts_of(result->run, result->metric);
		int count = parts ? parts->part_count : 0;

		/* A CPU may have come. */
		result->rows = grow(result->rows, count + 1, sizeof(*result->rows));
		result->size = 0;
		for (int part = 0; part < count; part++) {
			if (parts->parts[part].exists)
				add_row(result, part);
		}
		add_row(result, PHI_TOTAL);
	}
}

void name_part(const struct reading *reading, const struct result *result, const struct row *row,
	       char name[PHI_MAX_NAME])
{
	if (row->part == PHI_TOTAL)
		strcpy(name, "total");
	else if (result->unit->boxes)
		phi_box_name(result->unit, row->part, name);
	else
		phi_format_count(stpcpy(name, split_names[reading->meter->scope.split]), row->part);
}
