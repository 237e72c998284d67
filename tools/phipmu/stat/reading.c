// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <string.h>

#include "reading.h"

const char *const unit_names[] = {
	[QUANTITY_EVENTS] = "events",
	[QUANTITY_BYTES] = "bytes",
	[QUANTITY_RATIO] = "ratio",
	[QUANTITY_CYCLES] = "cycles",
	[QUANTITY_NANOSECONDS] = "nanoseconds",
};

/* By its first event. */
static bool is_user_only(const struct meter *meter, const struct phi_metric *metric)
{
	size_t length = strcspn(metric->sum, " ");

	for (size_t i = 0; i < meter->run.size; i++) {
		const char *id = meter->events[i].definition->id;

		if (strlen(id) == length && !strncmp(id, metric->sum, length))
			return meter->events[i].user_only;
	}
	return false;
}

bool get_row(const struct reading *reading, const struct phi_result *result, int box,
	     struct row *row)
{
	const struct phi_amount *amount = box == TOTAL ? &result->total : &result->by_box[box];
	const struct phi_list *typed = reading->meter->typed;

	if (box != TOTAL && !(result->boxes & BIT_ULL(box)))
		return false;
	*row = (struct row) {
		.metric = result->metric,
		.name = typed ? typed->entries[result - reading->results].name : NULL,
		.box = "total",
		.unit = unit_names[result->metric->quantity],
		.value = amount->counted ? amount->value : NAN,
		.counted = amount->counted,
		.scaled = amount->counted && amount->counted < 1,
		.user_only = is_user_only(reading->meter, result->metric),
	};
	row->per_second = result->metric->per ? NAN : row->value / reading->seconds;
	if (box != TOTAL)
		phi_box_name(result->unit, box, row->box);
	return true;
}

void visit_rows(const struct reading *reading, void *data,
		void (*visit)(const struct reading *, const struct row *, void *))
{
	struct row row;

	for (size_t i = 0; i < reading->size; i++) {
		for (int box = 0; box <= TOTAL; box++) {
			if (get_row(reading, &reading->results[i], box, &row))
				visit(reading, &row, data);
		}
	}
}

const char *mode_name(const struct reading *reading)
{
	return phi_memory_mode_names[reading->meter->run.mode];
}
