// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The counts of the program's own events, as a table or as CSV. */
#include <inttypes.h>
#include <string.h>

#include "../set.h"
#include "text.h"

#define INDENT		2
#define COUNT_WIDTH	15

struct report {
	FILE *out;
	int name_width;
	int threads, last_thread;
	bool has_mark;
	/* From the first row, whose events are those of all. */
	const char *const *events;
	uint64_t user_only;
};

static int name_width(const char *name)
{
	return phi_print_name(NULL, name);
}

static int measure(const struct phipmu_region *region, void *data)
{
	struct report *report = data;
	int width = INDENT * region->depth + name_width(region->name);

	if (width > report->name_width)
		report->name_width = width;
	report->threads += region->thread != report->last_thread;
	report->last_thread = region->thread;
	return 0;
}

static int column_width(const char *event)
{
	int width = name_width(event);

	return width > COUNT_WIDTH ? width : COUNT_WIDTH;
}

static void print_heading(struct report *report, const struct phipmu_region *region)
{
	fprintf(report->out, "%-8s %-*s %10s", "thread", report->name_width, "region", "calls");
	for (int i = 0; i < region->size; i++) {
		const char *event = region->events[i];

		fprintf(report->out, "  %*s", column_width(event) - name_width(event), "");
		phi_print_name(report->out, event);
	}
	fputc('\n', report->out);
	report->events = region->events;
	report->user_only = region->user_only;
}

static int print_row(const struct phipmu_region *region, void *data)
{
	struct report *report = data;
	int indent = INDENT * region->depth, width;
	char text[32] = "all";

	/* A single thread's rows would repeat the sum. */
	if (region->thread && report->threads == 1)
		return 0;
	if (!report->events)
		print_heading(report, region);

	if (region->thread)
		snprintf(text, sizeof(text), "%d", region->thread);
	fprintf(report->out, "%-8s %*s", text, indent, "");
	width = indent + phi_print_name(report->out, region->name);
	fprintf(report->out, "%*s %10" PRIu64, report->name_width - width, "", region->calls);
	for (int i = 0; i < region->size; i++) {
		snprintf(text, sizeof(text), "%s%" PRIu64,
			 region->multiplexed & BIT_ULL(i) ? ">" : "", region->counts[i]);
		fprintf(report->out, "  %*s", column_width(region->events[i]), text);
	}
	fputc('\n', report->out);
	report->has_mark |= region->multiplexed;
	return 0;
}

static void print_notes(const struct report *report)
{
	const char *separator = "user mode only: ";

	for (uint64_t bits = report->user_only; bits; bits &= bits - 1, separator = ", ") {
		fputs(separator, report->out);
		phi_print_name(report->out, report->events[__builtin_ctzll(bits)]);
	}
	if (report->user_only)
		fputc('\n', report->out);
	if (report->has_mark)
		fputs("> multiplexed: counted for only part of the time\n", report->out);
}

int phipmu_regions_report(FILE *out)
{
	struct report report = { .out = out, .name_width = strlen("region") };
	int error;

	if (!out)
		return phi_null_argument("out");
	error = phipmu_regions_visit(measure, &report) ?: phipmu_regions_visit(print_row, &report);
	if (error)
		return error;
	print_notes(&report);
	return phi_flush_report(out);
}

struct csv {
	FILE *out;
	bool has_heading;
};

/* Late, so that a call that fails writes nothing. */
static void print_csv_heading(struct csv *csv)
{
	if (!csv->has_heading)
		fputs("thread,depth,region,calls,event,count,multiplexed,user_only\n", csv->out);
	csv->has_heading = true;
}

static int print_records(const struct phipmu_region *region, void *data)
{
	struct csv *csv = data;

	print_csv_heading(csv);
	for (int i = 0; i < region->size; i++) {
		if (region->thread)
			fprintf(csv->out, "%d,%d,", region->thread, region->depth);
		else
			fprintf(csv->out, "all,%d,", region->depth);
		phi_print_csv_text(csv->out, region->name);
		fprintf(csv->out, ",%" PRIu64 ",", region->calls);
		phi_print_csv_text(csv->out, region->events[i]);
		fprintf(csv->out, ",%" PRIu64 ",%d,%d\n", region->counts[i],
			!!(region->multiplexed & BIT_ULL(i)), !!(region->user_only & BIT_ULL(i)));
	}
	return 0;
}

int phipmu_regions_report_csv(FILE *out)
{
	struct csv csv = { .out = out };
	int error = out ? phipmu_regions_visit(print_records, &csv) : phi_null_argument("out");

	if (error)
		return error;
	print_csv_heading(&csv);
	return phi_flush_report(out);
}
