// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/output.h"
#include "print.h"

/* Past this, further columns go into a table of their own. */
#define LINE_WIDTH	100
#define PART_WIDTH	18
#define VALUE_WIDTH	14
#define RATE_WIDTH	9
#define MAX_COLUMNS	(1 + LINE_WIDTH / RATE_WIDTH)

static const char *title_of(const struct result *result)
{
	return result->metric->label ?: result->metric->name;
}

static bool unit_is_plain(const char *unit)
{
	return !*unit || !strcmp(unit, "ratio");
}

static void add_title_cell(struct table *table, const struct result *result, bool with_unit)
{
	const char *unit = result->metric->quantity->unit;
	char *title = printable(title_of(result));

	if (with_unit && !unit_is_plain(unit) && strcmp(unit, "events"))
		table_cell(table, "%s [%s]", title, unit);
	else
		table_text(table, title);
	free(title);
}

static void add_value_cells(struct table *table, const struct result *result, const struct row *row)
{
	char text[PHI_MAX_VALUE_TEXT];

	phi_format_value(result->metric, &row->amount, text);
	table_text(table, text);
	if (result->metric->quantity->rate_unit) {
		phi_format_rate(result->metric, &row->amount, result->run->seconds, text);
		table_text(table, text);
	}
}

/* Of 272 CPUs, a program may have used four. */
static bool is_idle(const struct result *result, const struct row *row)
{
	const struct phi_measurement *run = result->run;

	if (row->part == PHI_TOTAL || result->unit->boxes)
		return false;
	for (int i = 0; i < run->group->event_count; i++) {
		const struct phi_counts *counts = run->counts[i];

		if (counts && !phi_counts_whole_chip(&run->group->events[i]) &&
		    (counts->parts[row->part].value || !counts->parts[row->part].counted))
			return false;
	}
	return true;
}

/* Metrics of the same parts: a column for each, and a line for each part. */
static void print_by_part(FILE *out, const struct reading *reading, const struct result *first,
			  const struct result *end)
{
	char align[MAX_COLUMNS + 1] = "l", part[PHI_MAX_NAME];
	struct table table = { .align = align };
	const struct result *result;

	table_text(&table, first->unit->boxes ? "box" : split_names[reading->meter->scope.split]);
	for (result = first; result < end; result++) {
		const char *rate_unit = result->metric->quantity->rate_unit;

		strcat(align, rate_unit ? "rr" : "r");
		add_title_cell(&table, result, true);
		if (rate_unit)
			table_text(&table, rate_unit);
	}
	for_each_row(row, first) {
		if (is_idle(first, row))
			continue;
		name_part(reading, first, row, part);
		table_text(&table, part);
		for (result = first; result < end; result++)
			add_value_cells(&table, result, &result->rows[row - first->rows]);
	}
	table_print(&table, out);
}

static void print_totals(FILE *out, const struct result *first, const struct result *end)
{
	struct table table = { .align = "lrlr" };
	char text[PHI_MAX_VALUE_TEXT];

	for (const struct result *result = first; result < end; result++) {
		const struct phi_quantity *quantity = result->metric->quantity;

		add_title_cell(&table, result, false);
		phi_format_value(result->metric, &total_of(result)->amount, text);
		table_text(&table, text);
		table_text(&table, unit_is_plain(quantity->unit) ? "" : quantity->unit);
		phi_format_rate(result->metric, &total_of(result)->amount, result->run->seconds, text);
		table_cell(&table, *text ? "%s %s" : "%s", text, quantity->rate_unit);
	}
	table_print(&table, out);
}

static bool have_same_parts(const struct result *one, const struct result *other)
{
	bool same = one->unit == other->unit && one->size == other->size;

	for (size_t i = 0; same && i < one->size; i++)
		same = one->rows[i].part == other->rows[i].part;
	return same;
}

static int width_of(const struct result *result)
{
	int title = strlen(title_of(result)) + 2;

	if (result->metric->quantity->rate_unit)
		return title + strlen(" [bytes]") + RATE_WIDTH;
	return title > VALUE_WIDTH ? title : VALUE_WIDTH;
}

/* The end of those that make one table with @first. */
static const struct result *end_of_table(const struct result *first, const struct result *end)
{
	const struct result *next = first + 1;
	int width = PART_WIDTH + width_of(first);

	for (; next < end && have_same_parts(first, next); next++) {
		width += width_of(next);
		if (first->unit && width > LINE_WIDTH)
			break;
	}
	return next;
}

static void print_kinds(FILE *out, const struct result *first, const struct result *end)
{
	static const char *const words[] = { NULL, "estimates", "<= upper bounds", ">= lower bounds" };

	for (enum phi_kind kind = PHI_ESTIMATE; kind < PHI_KINDS; kind++) {
		bool has_one = false;

		for (const struct result *result = first; result < end; result++) {
			if (result->metric->kind != kind)
				continue;
			if (!has_one)
				fprintf(out, "# %s", words[kind]);
			fprintf(out, "%s%s", has_one ? ", " : ": ", result->metric->name);
			has_one = true;
		}
		if (has_one)
			fputc('\n', out);
	}
}

static void print_notes(FILE *out, const struct reading *reading, const struct result *first,
			const struct result *end)
{
	const struct meter *meter = reading->meter;
	bool not_counted = false;
	double least_counted = 1;
	int most_idle = 0;

	for (const struct result *result = first; result < end; result++) {
		int idle = 0;

		for_each_row(row, result) {
			not_counted |= !row->amount.counted;
			if (row->amount.counted && row->amount.counted < least_counted)
				least_counted = row->amount.counted;
			idle += is_idle(result, row);
		}
		most_idle = idle > most_idle ? idle : most_idle;
	}
	print_kinds(out, first, end);
	if (most_idle)
		fprintf(out, "# not shown, since they counted nothing: %d of the %ss\n", most_idle,
			split_names[meter->scope.split]);
	if (first->run->mode == PHI_MEMORY_HYBRID)
		fputs("# raw traffic only: in hybrid mode the cache's own cannot be told from the rest\n",
		      out);
	if (meter->missed_time)
		fputs("# ~ may be too low: a CPU came or went, and some time was not counted\n", out);
	if (least_counted < 1 && meter->took_turns)
		fprintf(out, "# ~ scaled: events took turns, and were counted for as little as %.1f%% of the time\n",
			100 * least_counted);
	if (not_counted)
		fputs("# not counted: the run was too short to take turns, a sensor is dead, or see 'phipmu doctor'\n",
		      out);
}

static void print_heading(FILE *out, const struct reading *reading, const struct phi_measurement *run)
{
	char *name = printable(run->group->name);

	fprintf(out, "%s# %s: %.6f s", reading->is_first && run == reading->meter->runs ? "" : "\n", name,
		reading->seconds);
	if (reading->time != reading->seconds)
		fprintf(out, ", up to %.6f s", reading->time);
	if (mode_name(run))
		fprintf(out, ", %s mode", mode_name(run));
	if (reading->rank >= 0)
		fprintf(out, ", rank %d", reading->rank);
	fputs(reading->meter->user_only ? ", user mode only\n" : "\n", out);
	free(name);
}

void print_table(FILE *out, const struct reading *reading)
{
	const struct result *end = reading->results, *first, *next;

	for_each_run(run, reading) {
		print_heading(out, reading, run);
		for (first = end; end < reading->results + reading->size && end->run == run;)
			end++;
		for (const struct result *at = first; at < end; at = next) {
			next = end_of_table(at, end);
			if (at != first)
				fputc('\n', out);
			if (at->unit)
				print_by_part(out, reading, at, next);
			else
				print_totals(out, at, next);
		}
		if (first < end)
			print_notes(out, reading, first, end);
		else
			fputs("# another rank of this node counts these\n", out);
	}
}
