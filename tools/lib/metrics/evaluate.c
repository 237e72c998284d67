// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "metrics.h"

static const struct phi_amount nothing = { .value = 0, .counted = 1 };

/* A sum is counted no better than its worst part. */
static void add(struct phi_amount *sum, struct phi_amount part, double factor)
{
	sum->value += factor * part.value;
	sum->counted = fmin(sum->counted, part.counted);
}

static const struct phi_measured_event *first_event(const struct phi_measurement *run,
						    const char *sum)
{
	size_t length = strcspn(sum, " ");

	for (size_t i = 0; i < run->size; i++) {
		const char *id = run->events[i].id;

		if (strlen(id) == length && !strncmp(id, sum, length))
			return &run->events[i];
	}
	/* A mistake in groups.c. */
	abort();
}

static struct phi_amount sum_in_box(const struct phi_measurement *run, const char *sum, int box)
{
	struct phi_amount amount = nothing;
	int sign = 1;

	for (;;) {
		add(&amount, first_event(run, sum)->amounts[box], sign);
		sum = strchr(sum, ' ');
		if (!sum)
			return amount;
		sign = sum[1] == '-' ? -1 : 1;
		sum += strlen(" + ");
	}
}

static struct phi_amount sum_in_all_boxes(const struct phi_measurement *run, const char *sum)
{
	uint64_t boxes = first_event(run, sum)->boxes;
	struct phi_amount amount = nothing;

	for (int box = 0; box < PHI_MAX_BOXES; box++) {
		if (boxes & BIT_ULL(box))
			add(&amount, sum_in_box(run, sum, box), 1);
	}
	return amount;
}

static struct phi_amount divide(struct phi_amount dividend, struct phi_amount divisor)
{
	return (struct phi_amount) {
		.value = divisor.value ? dividend.value / divisor.value : NAN,
		.counted = fmin(dividend.counted, divisor.counted),
	};
}

static struct phi_amount value_in_box(const struct phi_measurement *run,
				      const struct phi_metric *metric, int box)
{
	struct phi_amount amount = sum_in_box(run, metric->sum, box);

	if (metric->per)
		return divide(amount, metric->per_total ? sum_in_all_boxes(run, metric->per) :
							  sum_in_box(run, metric->per, box));
	if (metric->less) {
		struct phi_amount part = divide(sum_in_all_boxes(run, metric->less_limit),
						sum_in_all_boxes(run, metric->less));

		amount.counted = fmin(amount.counted, part.counted);
		add(&amount, sum_in_box(run, metric->less, box), part.value < 1 ? -part.value : -1);
	}
	/* The counters are read one after another, so a difference can fall just below 0. */
	amount.value = round(fmax(amount.value, 0));
	amount.value *= metric->quantity == QUANTITY_BYTES ? PHI_LINE_BYTES : 1;
	return amount;
}

static void evaluate_one(const struct phi_measurement *run, const struct phi_metric *metric,
			 struct phi_result *result)
{
	const struct phi_measured_event *first = first_event(run, metric->sum);

	*result = (struct phi_result) {
		.metric = metric,
		.unit = first->unit,
		.boxes = first->unit->boxes ? first->boxes : 0,
		.total = nothing,
	};
	for (int box = 0; box < PHI_MAX_BOXES; box++) {
		if (first->boxes & BIT_ULL(box)) {
			result->by_box[box] = value_in_box(run, metric, box);
			add(&result->total, result->by_box[box], 1);
		}
	}
	if (metric->per)
		result->total = divide(sum_in_all_boxes(run, metric->sum),
				       sum_in_all_boxes(run, metric->per));
}

size_t phi_evaluate(const struct phi_measurement *run, struct phi_result results[PHI_GROUP_METRICS])
{
	size_t size = 0;

	for (const struct phi_metric *metric = run->group->metrics; metric->name; metric++) {
		if (phi_in_mode(metric->modes, run->mode))
			evaluate_one(run, metric, &results[size++]);
	}
	return size;
}
