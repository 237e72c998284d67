// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results.h"

int phi_results_init(struct phi_results *results, const struct phi_plan *plan)
{
	int most = phi_plan_columns(plan);

	for (int i = 0; i < plan->groups.size; i++)
		most += plan->groups.at[i]->metric_count;
	*results = (struct phi_results) {
		.plan = plan,
		.hertz = phi_ticks_per_second(),
		.path = malloc(PHI_MAX_REGIONS * (PHIPMU_MAX_NAME + 1)),
		.path_lengths = malloc(PHI_MAX_REGIONS * sizeof(*results->path_lengths)),
		.at = calloc(most, sizeof(*results->at)),
		.counts = calloc(phi_plan_columns(plan), sizeof(*results->counts)),
		.of_group = calloc(PHI_MAX_GROUP_EVENTS, sizeof(*results->of_group)),
	};
	if (results->path && results->path_lengths && results->at && results->counts && results->of_group)
		return 0;
	return phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "the report");
}

void phi_results_free(struct phi_results *results)
{
	free(results->path);
	free(results->path_lengths);
	free(results->at);
	free(results->counts);
	free(results->of_group);
}

static struct phi_amount amount_in(const struct phi_results *results, int column)
{
	const struct phi_plan *plan = results->plan;
	const struct phi_row *row = results->row;
	int in_chip = column - plan->events.size;
	uint64_t ticks = in_chip < 0 ? row->ticks : row->window_ticks;
	uint64_t lost = row->counts[phi_plan_columns(plan) + column], count = row->counts[column];
	const struct phi_chip_counter *counter = in_chip < 0 ? NULL : &plan->chip.at[in_chip];
	double counted = lost < ticks ? 1 - (double)lost / ticks : 0;

	/* A sensor that stands still has nothing to say. */
	if (!counted || (counter && counter->event->sensor && !count))
		return (struct phi_amount) { NAN, 0, true };
	return (struct phi_amount) {
		(counter ? phi_chip_value(counter, count, ticks) : count) / counted, counted, true,
	};
}

static void add_count(struct phi_results *results, int column)
{
	static struct phi_metric plain[2];
	const struct phi_plan *plan = results->plan;
	const struct phi_counts *counts = &results->counts[column];
	const struct phi_attr *attr = &plan->events.attrs[column];
	bool is_clock = phi_is_clock(attr->type, attr->config);
	struct phi_result *result = &results->at[results->size++];

	plain[is_clock].quantity = phi_quantity_named(is_clock ? "nanoseconds" : "events");
	*result = (struct phi_result) {
		"events", plan->events.names[column], &plain[is_clock], counts->total, counts->user_only,
	};
	result->amount.value = phi_round(result->amount.value);
}

static void add_metrics(struct phi_results *results, int index)
{
	const struct phi_plan *plan = results->plan;
	const struct phi_group *group = plan->groups.at[index];
	struct phi_measurement run = {
		group, plan->mode, results->seconds, results->hertz, results->of_group,
	};

	/* What the whole chip did belongs to no thread. */
	for (int i = 0; i < group->event_count; i++) {
		int column = plan->columns[index][i];
		bool has_it = column >= 0 && (column < plan->events.size || !results->thread);

		run.counts[i] = has_it ? &results->counts[column] : NULL;
	}
	phi_for_each_metric(metric, group) {
		if (phi_has_metric(&run, metric))
			results->at[results->size++] = (struct phi_result) {
				group->name, metric->name, metric, phi_evaluate(&run, metric, PHI_TOTAL),
				phi_is_user_only(&run, metric),
			};
	}
}

void phi_results_of(struct phi_results *results, const struct phi_row *row, int thread)
{
	const struct phi_plan *plan = results->plan;
	char *name = results->path + (row->depth ? results->path_lengths[row->depth - 1] : 0);

	results->path_lengths[row->depth] =
		stpcpy(stpcpy(name, row->depth ? "/" : ""), row->name) - results->path;
	results->row = row;
	results->thread = thread;
	results->seconds = (!thread && row->window_ticks ? row->window_ticks : row->longest) /
			   results->hertz;
	results->size = 0;
	for (int column = 0; column < phi_plan_columns(plan); column++) {
		bool is_threads = column < plan->events.size;

		results->counts[column] = (struct phi_counts) {
			amount_in(results, column),
			.user_only = is_threads && phi_counts_user_only(&plan->events.attrs[column]),
		};
		if (is_threads)
			add_count(results, column);
	}
	for (int i = 0; i < plan->groups.size; i++)
		add_metrics(results, i);
}
