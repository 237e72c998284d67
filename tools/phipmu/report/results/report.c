// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>

#include "common/cli.h"
#include "common/sheet.h"
#include "merge.h"
#include "report.h"

const char results_report_help[] =
	"usage: phipmu report [--format text|csv|json] [--limit ROWS] [--compare] FILE...\n"
	"Merges what 'phipmu stat' or the regions of many ranks wrote as JSON or CSV into\n"
	"sums, spread and the slowest rank. --compare shows what changed between two files.\n"
	"\n"
	"  phipmu report rank-*.json\n"
	"  phipmu report --compare before.json after.json\n";

#define for_each_spread(each, merge) \
	for (struct spread_figure **next_ = (merge)->at, *each; \
	     next_ < (merge)->at + (merge)->size && (each = *next_); next_++)

static bool has_regions(const struct merge *merge)
{
	for_each_spread(figure, merge) {
		if (*figure->name.region)
			return true;
	}
	return false;
}

static void add_name_cells(struct sheet *sheet, const struct spread_figure *figure, bool with_region)
{
	if (with_region || sheet->format != SHEET_TEXT)
		sheet_name(sheet, "region", figure->name.region);
	sheet_name(sheet, "group", figure->name.group);
	sheet_name(sheet, "metric", figure->name.metric);
	sheet_name(sheet, "unit", figure->quantity->unit);
}

static void add_mark_cells(struct sheet *sheet, enum phi_kind kind, bool is_scaled)
{
	if (sheet->format == SHEET_TEXT) {
		sheet_cell(sheet, "", CELL_NAME,
			   text_printf("%s%s%s", kind ? phi_kind_names[kind] : "",
				       kind && is_scaled ? ", " : "", is_scaled ? "scaled" : ""));
	} else {
		sheet_name(sheet, "kind", phi_kind_names[kind]);
		sheet_number(sheet, "scaled", is_scaled, 0);
	}
}

static double rank_of(const struct spread_figure *figure, const struct extreme *extreme)
{
	return figure->ranks && extreme->rank >= 0 ? extreme->rank : NAN;
}

static void add_spread_row(struct sheet *sheet, const struct spread_figure *figure, bool with_region)
{
	double counted = figure->ranks ? 1 : NAN;
	double summed = figure->quantity->adds_up ? counted : NAN;
	int decimals = decimals_of(figure);

	add_name_cells(sheet, figure, with_region);
	sheet_number(sheet, "ranks", figure->ranks, 0);
	sheet_number(sheet, "sum", summed * figure->sum, decimals);
	sheet_number(sheet, "per_second", is_seconds(figure) ? NAN : summed * figure->per_second,
		     decimals ?: 1);
	sheet_number(sheet, "min", counted * figure->least.value, decimals);
	sheet_number(sheet, "mean", counted * figure->mean, decimals ?: 1);
	sheet_number(sheet, "max", counted * figure->most.value, decimals);
	sheet_number(sheet, "stddev", sqrt(figure->squares / figure->ranks), decimals ?: 1);
	sheet_number(sheet, "min_rank", rank_of(figure, &figure->least), 0);
	sheet_number(sheet, "max_rank", rank_of(figure, &figure->most), 0);
	if (sheet->format != SHEET_TEXT)
		sheet_name(sheet, "max_host", figure->most.host);
	add_mark_cells(sheet, figure->kind, figure->is_scaled);
	sheet_end_row(sheet);
}

static void name_the_slowest(const struct sheet *sheet, const struct spread_figure *seconds)
{
	const struct extreme *most = &seconds->most;
	char *who = most->rank < 0 ? text_printf("%s", most->file) :
				     text_printf("rank %d on %s", most->rank, most->host);

	sheet_note(sheet, "slowest%s%s: %s, %.6f s, %.1f%% above the mean of %zu",
		   *seconds->name.region ? " in " : "", seconds->name.region, who, most->value,
		   100 * (most->value / seconds->mean - 1), seconds->ranks);
	free(who);
}

static void print_spread(struct sheet *sheet, const struct merge *merge)
{
	bool with_region = has_regions(merge);

	for_each_spread(figure, merge)
		add_spread_row(sheet, figure, with_region);
	sheet_finish(sheet);
	for_each_spread(figure, merge) {
		if (sheet->format == SHEET_TEXT && is_seconds(figure) && figure->ranks > 1 &&
		    (!sheet->limit || next_ < merge->at + sheet->limit))
			name_the_slowest(sheet, figure);
	}
}

/* Of a job: it takes as long as its slowest rank. */
static double whole_value(const struct spread_figure *figure)
{
	if (!figure || !figure->ranks)
		return NAN;
	return is_seconds(figure) ? figure->most.value :
	       figure->quantity->adds_up ? figure->sum : figure->mean;
}

static void add_change_row(struct sheet *sheet, const struct spread_figure *before,
			   const struct spread_figure *after, bool with_region)
{
	const struct spread_figure *first = before ?: after, *last = after ?: before;
	double old = whole_value(before), new = whole_value(after);

	add_name_cells(sheet, first, with_region);
	sheet_number(sheet, "before", old, decimals_of(first));
	sheet_number(sheet, "after", new, decimals_of(first));
	sheet_number(sheet, "change", new - old, decimals_of(first));
	sheet_number(sheet, "percent", new == old ? 0 : 100 * (new - old) / fabs(old), 2);
	add_mark_cells(sheet, first->kind ?: last->kind, first->is_scaled || last->is_scaled);
	sheet_end_row(sheet);
}

static void print_changes(struct sheet *sheet, const struct merge *before, const struct merge *after)
{
	bool with_region = has_regions(before) || has_regions(after);

	for_each_spread(figure, before)
		add_change_row(sheet, figure, merge_find(after, &figure->name), with_region);
	for_each_spread(figure, after) {
		if (!merge_find(before, &figure->name))
			add_change_row(sheet, NULL, figure, with_region);
	}
	sheet_finish(sheet);
}

int results_report_main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "format", required_argument, NULL, 'f' },
		{ "limit", required_argument, NULL, 'l' },
		{ "compare", no_argument, NULL, 'c' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	static struct merge merges[2];
	struct sheet sheet = { 0 };
	bool compares = false;
	int option;

	while ((option = next_option(argc, argv, "h", options, results_report_help)) != -1) {
		if (option == 'f')
			sheet.format = parse_sheet_format(optarg, false);
		else if (option == 'l')
			sheet.limit = parse_limit(optarg);
		else
			compares = true;
	}
	if (compares && argc - optind != 2)
		usage_error("--compare takes two files or two profiles: before, and after");
	for (int i = optind; i < argc; i++)
		merge_file(&merges[compares && i > optind], argv[i]);
	if (!merges[0].size && !merges[1].size)
		die("there is no metric in %s", argc - optind > 1 ? "these files" : "that file");
	if (compares)
		print_changes(&sheet, &merges[0], &merges[1]);
	else
		print_spread(&sheet, &merges[0]);
	return EXIT_SUCCESS;
}
