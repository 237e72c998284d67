// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <search.h>
#include <stdlib.h>

#include "common/cli.h"
#include "merge.h"

/* A spread_figure begins with its name. */
static int compare_names(const void *first, const void *second)
{
	return compare_figure_names(first, second);
}

const struct spread_figure *merge_find(const struct merge *merge, const struct figure_name *name)
{
	struct spread_figure **found = tfind(name, &merge->index, compare_names);

	return found ? *found : NULL;
}

static struct spread_figure *add_name(struct merge *merge, const struct figure *first)
{
	struct spread_figure *added = allocate(1, sizeof(*added));

	if (merge->size == MAX_FIGURES)
		die("these files have more than %d metrics between them", MAX_FIGURES);
	*added = (struct spread_figure) {
		.name = copy_figure_name(&first->name), .quantity = first->quantity,
	};
	checked(tsearch(added, &merge->index, compare_names));
	*APPEND(merge->at, merge->size) = added;
	return added;
}

static void set_extreme(struct extreme *extreme, const struct figure *figure, const char *path)
{
	free(extreme->host);
	free(extreme->file);
	*extreme = (struct extreme) {
		figure->value, figure->rank, checked(strdup(figure->host)), checked(strdup(path)),
	};
}

/* Welford's way, since a sum of squares would lose the spread of large counts. */
static void add_rank(struct spread_figure *spread, const struct figure *figure, const char *path)
{
	double deviation = figure->value - spread->mean;

	if (!spread->ranks || figure->value < spread->least.value)
		set_extreme(&spread->least, figure, path);
	if (!spread->ranks || figure->value > spread->most.value)
		set_extreme(&spread->most, figure, path);
	spread->sum += figure->value;
	spread->per_second += figure->value / figure->seconds;
	spread->mean += deviation / ++spread->ranks;
	spread->squares += deviation * (figure->value - spread->mean);
	spread->is_scaled |= figure->is_scaled;
}

void merge_file(struct merge *merge, const char *path)
{
	struct results results;

	results_load(&results, path);
	for_each_figure(figure, &results) {
		struct spread_figure *spread;

		if (strcmp(figure->name.box, TOTAL_BOX))
			continue;
		spread = (struct spread_figure *)merge_find(merge, &figure->name) ?:
			 add_name(merge, figure);
		spread->kind = figure->kind ?: spread->kind;
		if (!isnan(figure->value))
			add_rank(spread, figure, path);
	}
	results_free(&results);
}
