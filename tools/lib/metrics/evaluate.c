// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <math.h>

#include "evaluate.h"

struct evaluation {
	const struct phi_measurement *run;
	int part;
	double counted;
};

bool phi_has_metric(const struct phi_measurement *run, const struct phi_metric *metric)
{
	if (!phi_in_mode(metric, run->mode))
		return false;
	phi_for_each_step(step, &metric->formula) {
		if (step->operation == PHI_EVENT && !run->counts[step->event])
			return false;
	}
	return true;
}

bool phi_is_user_only(const struct phi_measurement *run, const struct phi_metric *metric)
{
	phi_for_each_step(step, &metric->formula) {
		if (step->operation == PHI_EVENT && run->counts[step->event]->user_only)
			return true;
	}
	return false;
}

bool phi_group_needs_clock(const struct phi_group *group)
{
	phi_for_each_metric(metric, group) {
		phi_for_each_step(step, &metric->formula) {
			if (step->operation == PHI_HERTZ)
				return true;
		}
	}
	return false;
}

const struct phi_counts *phi_parts_of(const struct phi_measurement *run,
				      const struct phi_metric *metric)
{
	const struct phi_counts *counts = metric->parts_from < 0 ? NULL : run->counts[metric->parts_from];

	return counts && counts->part_count ? counts : NULL;
}

static double fetch(const struct phi_step *step, void *context)
{
	struct evaluation *evaluation = context;
	const struct phi_amount *amount;
	const struct phi_counts *counts;

	if (step->operation != PHI_EVENT)
		return step->operation == PHI_SECONDS ? evaluation->run->seconds : evaluation->run->hertz;
	counts = evaluation->run->counts[step->event];
	amount = evaluation->part == PHI_TOTAL || step->in_total ? &counts->total :
								   &counts->parts[evaluation->part];
	if (amount->counted < evaluation->counted)
		evaluation->counted = amount->counted;
	return amount->value;
}

/* So that the rows add up, whatever the formula has cut off or rounded in each. */
static struct phi_amount sum_of_boxes(const struct phi_measurement *run,
				      const struct phi_metric *metric, const struct phi_counts *boxes)
{
	struct phi_amount sum = { .value = 0, .counted = 1, .exists = true };

	for (int box = 0; box < boxes->part_count; box++) {
		struct phi_amount amount;

		if (!boxes->parts[box].exists)
			continue;
		amount = phi_evaluate(run, metric, box);
		sum.value += amount.value;
		sum.counted = amount.counted < sum.counted ? amount.counted : sum.counted;
	}
	return sum;
}

struct phi_amount phi_evaluate(const struct phi_measurement *run, const struct phi_metric *metric,
			       int part)
{
	const struct phi_counts *parts = part == PHI_TOTAL ? phi_parts_of(run, metric) : NULL;
	struct evaluation evaluation = { run, part, 1 };
	double value;

	if (parts && metric->quantity->adds_up &&
	    phi_counts_whole_chip(&run->group->events[metric->parts_from]))
		return sum_of_boxes(run, metric, parts);
	value = phi_formula_run(&metric->formula, fetch, &evaluation);
	return (struct phi_amount) {
		.value = !evaluation.counted ? NAN : metric->quantity->is_whole ? phi_round(value) : value,
		.counted = evaluation.counted,
		.exists = true,
	};
}
