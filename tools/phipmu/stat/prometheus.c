// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/cli.h"
#include "common/output.h"
#include "print.h"

enum label { EVENT, METRIC, BOX, NAME, UNIT, USER_ONLY, KIND, MODE, GROUP, RANK, LABELS };

/* Only those that say something, so that a plain count keeps its series. */
static void print_series(FILE *out, const struct reading *reading, const char *family,
			 const char *labels[LABELS], double value)
{
	static const char *const names[LABELS] = {
		"event", "metric", "box", "name", "unit", "user_only", "kind", "mode", "group", "rank",
	};
	char separator = '{', rank[24];

	/* node_exporter puts the files of a node's ranks together. */
	if (reading->keeps_ranks_apart && reading->rank >= 0) {
		phi_format_count(rank, reading->rank);
		labels[RANK] = rank;
	}
	fputs(family, out);
	for (enum label label = 0; label < LABELS; label++) {
		char *valid = labels[label] ? valid_utf8(labels[label]) : NULL;

		if (!valid)
			continue;
		fprintf(out, "%c%s=\"", separator, names[label]);
		for (const char *text = valid; *text; text++) {
			if (strchr("\"\\\n", *text))
				fputc('\\', out);
			fputc(*text == '\n' ? 'n' : *text, out);
		}
		fputc('"', out);
		separator = ',';
		free(valid);
	}
	fputs(separator == ',' ? "} " : " ", out);
	phi_print_number(out, value);
	fputc('\n', out);
}

static void print_family(FILE *out, const char *name, const char *meaning, const char *more)
{
	char *text = printable(meaning);

	fprintf(out, "# HELP %s ", name);
	for (const char *letter = text; *letter; letter++)
		fprintf(out, *letter == '\\' ? "\\%c" : "%c", *letter);
	fprintf(out, "%s\n# TYPE %s gauge\n", more, name);
	free(text);
}

static bool is_typed(const struct result *result)
{
	return !strcmp(result->run->group->name, "events");
}

/*
 * The boxes and their total have different names, so that sum() does not count twice.
 * Names that are the user's text go into a label. To be freed.
 */
static char *family_of(const struct result *result, bool by_part, bool as_rate)
{
	const char *unit = result->metric->quantity->unit, *name = result->metric->name;
	bool has_unit = strcmp(unit, "events") && strcmp(unit, "ratio") && !strstr(name, unit);

	if (result->run->group->has_free_names) {
		name = is_typed(result) ? "events" : "likwid";
		has_unit = false;
	}
	return text_printf("phipmu_%s%s%s%s%s", by_part ? "box_" : "", name, has_unit ? "_" : "",
			   has_unit ? unit : "", as_rate ? "_per_second" : "");
}

static const char *group_label(const struct reading *reading, const struct phi_measurement *run)
{
	bool is_needed = reading->meter->groups.size > 1 ||
			 (run->group->has_free_names && strcmp(run->group->name, "events"));

	return is_needed ? run->group->name : NULL;
}

/* The results that are in one family have to stand together. */
struct member {
	const struct result *result;
	bool by_part, as_rate;
	char *family;
};

static void print_member(FILE *out, const struct reading *reading, const struct member *member,
			 bool *has_heading)
{
	const struct result *result = member->result;
	const struct phi_metric *metric = result->metric;
	bool is_free = result->run->group->has_free_names;
	const char *unit = metric->quantity->unit;
	char part[PHI_MAX_NAME];

	for_each_row(row, result) {
		double value = member->as_rate ? per_second(result, row) : row->amount.value;

		if (isnan(value) || member->by_part == (row->part == PHI_TOTAL))
			continue;
		if (!*has_heading)
			print_family(out, member->family,
				     !is_free ? metric->meaning : is_typed(result) ? "Events" : "A metric of LIKWID's",
				     member->as_rate ? ", per second" : ", in the last interval");
		*has_heading = true;
		name_part(reading, result, row, part);
		print_series(out, reading, member->family, (const char * [LABELS]) {
			[EVENT] = is_typed(result) ? metric->name : NULL,
			[METRIC] = is_free && !is_typed(result) ? metric->name : NULL,
			[BOX] = member->by_part ? part : NULL,
			[NAME] = metric->label,
			[UNIT] = is_free && *unit && strcmp(unit, "events") ? unit : NULL,
			[USER_ONLY] = result->user_only ? "1" : NULL,
			[GROUP] = group_label(reading, result->run),
		}, value);
	}
}

static void print_metrics(FILE *out, const struct reading *reading)
{
	size_t count = 4 * reading->size;
	struct member *members = allocate(count, sizeof(*members));

	for (size_t i = 0; i < count; i++) {
		const struct result *result = &reading->results[i / 4];

		members[i] = (struct member) { result, i & 2, i & 1, family_of(result, i & 2, i & 1) };
	}
	for (size_t first = 0; first < count; first++) {
		char *family = members[first].family;
		bool has_heading = false;

		for (size_t i = first; family && i < count; i++) {
			if (!members[i].family || strcmp(members[i].family, family))
				continue;
			print_member(out, reading, &members[i], &has_heading);
			if (i != first)
				free(members[i].family);
			members[i].family = NULL;
		}
		free(family);
	}
	free(members);
}

static void print_marks(FILE *out, const struct reading *reading)
{
	bool has_heading = false;

	print_family(out, "phipmu_counted_ratio",
		     "Part of the interval that was counted; below 1 the metric is scaled", "");
	for_each_result(result, reading)
		print_series(out, reading, "phipmu_counted_ratio", (const char * [LABELS]) {
			[METRIC] = result->metric->name, [GROUP] = group_label(reading, result->run),
		}, total_of(result)->amount.counted);
	for_each_result(result, reading) {
		if (result->metric->kind == PHI_EXACT)
			continue;
		if (!has_heading)
			print_family(out, "phipmu_inexact_info", "A metric that is a bound or an estimate", "");
		has_heading = true;
		print_series(out, reading, "phipmu_inexact_info", (const char * [LABELS]) {
			[METRIC] = result->metric->name, [KIND] = phi_kind_names[result->metric->kind],
			[GROUP] = group_label(reading, result->run),
		}, 1);
	}
}

static void print_for_groups(FILE *out, const struct reading *reading, const char *family,
			     const char *meaning, double value)
{
	print_family(out, family, meaning, "");
	for_each_run(run, reading)
		print_series(out, reading, family, (const char * [LABELS]) { [GROUP] = run->group->name },
			     value);
}

void print_prometheus(FILE *out, const struct reading *reading)
{
	const char *mode = phi_memory_mode_names[reading->meter->mode];
	struct timespec now;

	print_metrics(out, reading);
	print_marks(out, reading);
	print_for_groups(out, reading, "phipmu_interval_seconds", "Length of the last interval",
			 reading->seconds);
	/* A file outlives its writer, and node_exporter goes on serving it. */
	clock_gettime(CLOCK_REALTIME, &now);
	print_for_groups(out, reading, "phipmu_report_timestamp_seconds", "When the last interval ended",
			 now.tv_sec + now.tv_nsec / NSEC_PER_MSEC / 1000.0);
	print_for_groups(out, reading, "phipmu_running", "0 if no other report is to follow",
			 !reading->is_last);
	if (mode) {
		print_family(out, "phipmu_memory_mode_info", "The mode of MCDRAM", "");
		print_series(out, reading, "phipmu_memory_mode_info",
			     (const char * [LABELS]) { [MODE] = mode }, 1);
	}
}
