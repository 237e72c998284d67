// SPDX-License-Identifier: GPL-2.0
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "tally.h"

static int compare_names(const void *first, const void *second)
{
	const struct tally_row *a = first, *b = second;
	int order = 0;

	for (size_t i = 0; i < TALLY_NAMES && a->name[i] && !order; i++)
		order = strcmp(a->name[i], b->name[i]);
	return order;
}

static struct tally_row *add_row(struct tally *tally, const struct tally_row *key)
{
	struct tally_row *row = allocate(1, sizeof(*row) + tally->events * sizeof(*row->count));

	tally->row = grow(tally->row, tally->rows + 1, sizeof(*tally->row));
	for (size_t i = 0; i < TALLY_NAMES && key->name[i]; i++)
		row->name[i] = text_printf("%s", key->name[i]);
	checked(tsearch(row, &tally->index, compare_names));
	tally->row[tally->rows++] = row;
	return row;
}

void tally_add(struct tally *tally, const char *const *names, const struct sample *sample)
{
	struct tally_row key = {}, **found, *row;

	for (size_t i = 0; i < TALLY_NAMES && names[i]; i++)
		key.name[i] = names[i];
	found = tfind(&key, &tally->index, compare_names);
	row = found ? *found : add_row(tally, &key);
	row->count[sample->event] += sample->period;
	row->samples++;
}

void tally_average_copies(struct tally *tally, const unsigned int *copies)
{
	for (size_t i = 0; i < tally->rows; i++) {
		for (size_t event = 0; event < tally->events; event++)
			tally->row[i]->count[event] /= copies[event];
	}
}

static int compare_counts(const void *first, const void *second, void *context)
{
	const struct tally_row *a = *(void *const *)first, *b = *(void *const *)second;
	size_t event = *(size_t *)context;

	if (a->count[event] != b->count[event])
		return a->count[event] < b->count[event] ? 1 : -1;
	return compare_names(a, b);
}

void tally_sort(struct tally *tally, size_t event)
{
	if (tally->rows)
		qsort_r(tally->row, tally->rows, sizeof(*tally->row), compare_counts, &event);
}

uint64_t tally_total(const struct tally *tally, size_t event)
{
	uint64_t total = 0;

	for (size_t i = 0; i < tally->rows; i++)
		total += tally->row[i]->count[event];
	return total;
}
