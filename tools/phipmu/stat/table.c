// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/output.h"
#include "print.h"

#define BYTES_PER_GB 1e9

/* What the lines below the table have to explain. */
struct marks {
	double least_counted;		/* of the rows that have a value */
	bool not_counted;
};

static void note_marks(const struct reading *reading, const struct row *row, void *data)
{
	struct marks *marks = data;

	(void)reading;
	if (row->counted)
		marks->least_counted = fmin(marks->least_counted, row->counted);
	else
		marks->not_counted = true;
}

static void add_name_cell(struct table *table, const struct row *row, const char *unit)
{
	char *name = printable(row->name ?: row->metric->name);

	table_cell(table, unit ? "%s [%s]" : "%s", name, unit);
	free(name);
}

static void add_value_cell(struct table *table, const struct row *row)
{
	if (!row->counted)
		table_cell(table, "not counted");
	else if (isnan(row->value))
		table_cell(table, "-");
	else
		table_cell(table, row->metric->per ? "%s%.4f" : "%s%.0f", row->scaled ? "~" : "",
			   row->value);
}

static void add_bandwidth_cell(struct table *table, const struct row *row, const char *suffix)
{
	if (isnan(row->per_second))
		table_cell(table, "%s", "");
	else
		table_cell(table, "%s%.3f%s", row->scaled ? "~" : "",
			   row->per_second / BYTES_PER_GB, suffix);
}

/* Metrics of the same boxes: a column for each, and a line for each box. */
static void print_box_table(FILE *out, const struct reading *reading,
			    const struct phi_result *first, const struct phi_result *end)
{
	char align[2 * PHI_GROUP_METRICS + 2] = "l";
	struct table table = { .align = align };
	const struct phi_result *result;
	struct row row;

	table_cell(&table, "box");
	for (result = first; result < end; result++) {
		enum phi_quantity quantity = result->metric->quantity;

		strcat(align, quantity == QUANTITY_BYTES ? "rr" : "r");
		get_row(reading, result, TOTAL, &row);
		add_name_cell(&table, &row,
			      quantity == QUANTITY_BYTES || quantity == QUANTITY_CYCLES ? row.unit : NULL);
		if (quantity == QUANTITY_BYTES)
			table_cell(&table, "GB/s");
	}
	for (int box = 0; box <= TOTAL; box++) {
		for (result = first; result < end; result++) {
			if (!get_row(reading, result, box, &row))
				break;
			if (result == first)
				table_cell(&table, "%s", row.box);
			add_value_cell(&table, &row);
			if (row.metric->quantity == QUANTITY_BYTES)
				add_bandwidth_cell(&table, &row, "");
		}
	}
	table_print(&table, out);
}

static void print_core_table(FILE *out, const struct reading *reading,
			     const struct phi_result *first, const struct phi_result *end)
{
	struct table table = { .align = "lrlr" };
	struct row row;

	for (const struct phi_result *result = first; result < end; result++) {
		get_row(reading, result, TOTAL, &row);
		add_name_cell(&table, &row, NULL);
		add_value_cell(&table, &row);
		table_cell(&table, "%s", row.metric->quantity == QUANTITY_RATIO ? "" : row.unit);
		if (row.metric->quantity != QUANTITY_BYTES)
			row.per_second = NAN;
		add_bandwidth_cell(&table, &row, " GB/s");
	}
	table_print(&table, out);
}

/* Two metrics with their bandwidths fill a line. */
static bool fits_table(const struct phi_result *first, const struct phi_result *next)
{
	return next->unit == first->unit && next->boxes == first->boxes &&
	       !(first->boxes && first->metric->quantity == QUANTITY_BYTES && next - first == 2);
}

void print_table(FILE *out, const struct reading *reading)
{
	const struct phi_result *first = reading->results, *end = first + reading->size, *next;
	const struct meter *meter = reading->meter;
	struct marks marks = { .least_counted = 1 };

	fprintf(out, "%s# %s: %.6f s", reading->is_first ? "" : "\n", meter->run.group->name,
		reading->seconds);
	if (reading->time != reading->seconds)
		fprintf(out, ", up to %.6f s", reading->time);
	if (mode_name(reading))
		fprintf(out, ", %s mode", mode_name(reading));
	fprintf(out, "%s\n", meter->user_only ? ", user mode only" : "");

	for (; first < end; first = next) {
		next = first + 1;
		while (next < end && fits_table(first, next))
			next++;
		if (first != reading->results)
			fputc('\n', out);
		(first->boxes ? print_box_table : print_core_table)(out, reading, first, next);
	}

	visit_rows(reading, &marks, note_marks);
	if (meter->run.mode == PHI_MEMORY_HYBRID)
		fputs("# raw traffic only: in hybrid mode the cache's own cannot be told from the rest\n",
		      out);
	if (meter->missed_time)
		fputs("# ~ may be too low: a CPU came or went, and some time was not counted\n", out);
	if (marks.least_counted < 1 && meter->took_turns)
		fprintf(out, "# ~ scaled: events took turns, and were counted for as little as %.1f%% of the time\n",
			100 * marks.least_counted);
	if (marks.not_counted)
		fputs("# not counted: the run was too short to take turns, or see 'phipmu doctor'\n",
		      out);
}
