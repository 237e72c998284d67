// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/cli.h"
#include "common/output.h"
#include "print.h"

static void print_label(FILE *out, const char *separator, const char *name, const char *value)
{
	char *valid = valid_utf8(value);

	fprintf(out, "%s%s=\"", separator, name);
	for (value = valid; *value; value++) {
		if (strchr("\"\\\n", *value))
			fputc('\\', out);
		fputc(*value == '\n' ? 'n' : *value, out);
	}
	fputc('"', out);
	free(valid);
}

static void print_family(FILE *out, const char *name, const char *meaning, const char *more)
{
	fprintf(out, "# HELP %s %s%s\n# TYPE %s gauge\n", name, meaning, more, name);
}

/* Only those that say something, so that a plain count keeps its series. */
static void print_labels(FILE *out, const struct row *row, bool typed, bool by_box)
{
	const char *const labels[][2] = {
		{ "event", typed ? row->metric->name : NULL },
		{ "box", by_box ? row->box : NULL },
		{ "name", row->name },
		{ "unit", typed && row->metric->quantity != QUANTITY_EVENTS ? row->unit : NULL },
		{ "user_only", row->user_only ? "1" : NULL },
	};
	bool has_label = false;

	for (size_t i = 0; i < ARRAY_SIZE(labels); i++) {
		if (labels[i][1])
			print_label(out, has_label ? "," : "{", labels[i][0], labels[i][1]);
		has_label |= !!labels[i][1];
	}
	fputs(has_label ? "} " : " ", out);
}

/* A file outlives its writer, and node_exporter goes on serving it. */
static void print_freshness(FILE *out, const struct reading *reading)
{
	const char *group = reading->meter->run.group->name;
	struct timespec now;

	clock_gettime(CLOCK_REALTIME, &now);
	print_family(out, "phipmu_report_timestamp_seconds", "When the last interval ended", "");
	fprintf(out, "phipmu_report_timestamp_seconds{group=\"%s\"} %.3f\n", group,
		now.tv_sec + (double)now.tv_nsec / NSEC_PER_SEC);
	print_family(out, "phipmu_running", "0 if no other report is to follow", "");
	fprintf(out, "phipmu_running{group=\"%s\"} %d\n", group, !reading->is_last);
}

/*
 * The boxes and their total have different names, so that sum() does not count
 * twice. The metrics from @first to @end are one family: the events of -e
 * differ in a label, because their names are the user's text.
 */
static void print_gauges(FILE *out, const struct reading *reading, const struct phi_result *first,
			 const struct phi_result *end, bool by_box, bool per_second)
{
	bool labelled = reading->meter->typed, has_heading = false;
	const struct phi_metric *metric = first->metric;
	bool has_unit = metric->quantity == QUANTITY_BYTES || metric->quantity == QUANTITY_CYCLES;
	char *name = text_printf("phipmu_%s%s%s%s%s", by_box ? "box_" : "",
				 labelled ? reading->meter->run.group->name : metric->name,
				 has_unit ? "_" : "", has_unit ? unit_names[metric->quantity] : "",
				 per_second ? "_per_second" : "");
	struct row row;

	for (const struct phi_result *result = first; result < end; result++) {
		for (int box = by_box ? 0 : TOTAL; box <= TOTAL - by_box; box++) {
			if (!get_row(reading, result, box, &row) ||
			    isnan(per_second ? row.per_second : row.value))
				continue;
			if (!has_heading)
				print_family(out, name, metric->meaning,
					     per_second ? ", per second" : ", in the last interval");
			has_heading = true;
			fputs(name, out);
			print_labels(out, &row, labelled, by_box);
			print_number(out, per_second ? row.per_second : row.value);
			fputc('\n', out);
		}
	}
	free(name);
}

void print_prometheus(FILE *out, const struct reading *reading)
{
	const struct phi_result *end = reading->results + reading->size, *first;
	const char *group = reading->meter->run.group->name;
	size_t family = reading->meter->typed ? reading->size : 1;

	for (first = reading->results; first < end; first += family) {
		for (int by_box = 0; by_box < 2; by_box++) {
			print_gauges(out, reading, first, first + family, by_box, false);
			print_gauges(out, reading, first, first + family, by_box, true);
		}
	}
	print_family(out, "phipmu_counted_ratio",
		     "Part of the interval that was counted; below 1 the metric is scaled", "");
	for (first = reading->results; first < end; first++) {
		print_label(out, "phipmu_counted_ratio{", "metric", first->metric->name);
		fprintf(out, "} %.6g\n", first->total.counted);
	}
	print_family(out, "phipmu_interval_seconds", "Length of the last interval", "");
	fprintf(out, "phipmu_interval_seconds{group=\"%s\"} %.9f\n", group, reading->seconds);
	print_freshness(out, reading);
	if (mode_name(reading)) {
		print_family(out, "phipmu_memory_mode_info", "The mode of MCDRAM", "");
		fprintf(out, "phipmu_memory_mode_info{mode=\"%s\"} 1\n", mode_name(reading));
	}
}
