// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "table.h"

static FILE *open_regular(const char *directory, const char *name)
{
	char *path = text_printf("%s%s%s", directory, *directory ? "/" : "", name);
	struct stat status;
	FILE *file = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;

	free(path);
	return file;
}

/* The longest tail of @path that is in one of @directories, or else @path itself. */
static FILE *open_source(const char *path, const struct words *directories)
{
	for (const char *tail = path; tail; tail = strchr(tail + 1, '/')) {
		for (size_t i = 0; i < directories->count; i++) {
			FILE *file = open_regular(directories->word[i], tail);

			if (file)
				return file;
		}
	}
	return open_regular("", path);
}

static char *source_text(const char *place, const struct words *directories)
{
	const char *colon = strrchr(place, ':');
	char *path, *line = NULL, *text;
	size_t size;
	FILE *file;
	int left;

	if (!colon || colon == place)
		return text_printf("%s", "");
	path = text_printf("%.*s", (int)(colon - place), place);
	file = open_source(path, directories);
	for (left = atoi(colon + 1); file && left && getline(&line, &size, file) >= 0;)
		left--;
	text = text_printf("%s", line && !left ? phi_trim(line) : "");
	if (file)
		fclose(file);
	free(line);
	free(path);
	return text;
}

static char *ratio_text(double dividend, uint64_t divisor)
{
	return divisor ? text_printf("%.2f", dividend / divisor) : text_printf("%s", "");
}

static void add_name_cells(const struct hotspots *hotspots, const struct tally_row *row,
			   struct sheet *sheet)
{
	for (size_t i = 0; hotspots->titles[i]; i++)
		sheet_cell(sheet, hotspots->titles[i], i && hotspots->has_ids ? CELL_INTEGER : CELL_NAME,
			   text_printf("%s", row->name[i]));
}

void hotspots_print(const struct hotspots *hotspots, struct sheet *sheet)
{
	uint64_t total = tally_total(&hotspots->tally, hotspots->leading_event);

	for (size_t n = 0; n < hotspots->tally.rows; n++) {
		const struct tally_row *row = hotspots->tally.row[n];
		double leading = row->count[hotspots->leading_event];

		sheet_cell(sheet, "percent", CELL_REAL, ratio_text(100 * leading, total));
		for (size_t i = 0; i < hotspots->events->count; i++)
			sheet_cell(sheet, hotspots->events->word[i], CELL_INTEGER,
				   text_printf("%" PRIu64, row->count[i]));
		if (hotspots->has_cpi)
			sheet_cell(sheet, "cpi", CELL_REAL,
				   ratio_text(leading, row->count[hotspots->instructions]));
		add_name_cells(hotspots, row, sheet);
		if (hotspots->source_directories)
			sheet_cell(sheet, "source", CELL_NAME,
				   source_text(row->name[0], hotspots->source_directories));
		sheet_end_row(sheet);
	}
	sheet_finish(sheet);
}

/* The module is last, and a program that was copied for the run has another folder each time. */
static void add_side(struct tally *both, const struct hotspots *hotspots, size_t side)
{
	for (size_t n = 0; n < hotspots->tally.rows; n++) {
		const struct tally_row *row = hotspots->tally.row[n];
		const char *names[TALLY_NAMES + 1] = { NULL };

		for (size_t i = 0; hotspots->titles[i]; i++)
			names[i] = hotspots->titles[i + 1] ? row->name[i] : phi_file_name(row->name[i]);
		tally_add(both, names, &(struct sample) {
			.event = side, .period = row->count[hotspots->leading_event],
		});
	}
}

void hotspots_compare(const struct hotspots *before, const struct hotspots *after, struct sheet *sheet)
{
	enum { BEFORE, AFTER, DISTANCE, COLUMNS };
	static struct tally both = { .events = COLUMNS };
	uint64_t old_total, new_total;

	add_side(&both, before, BEFORE);
	add_side(&both, after, AFTER);
	for (size_t n = 0; n < both.rows; n++)
		both.row[n]->count[DISTANCE] = llabs((int64_t)(both.row[n]->count[AFTER] -
							       both.row[n]->count[BEFORE]));
	tally_sort(&both, DISTANCE);
	for (size_t n = 0; n < both.rows; n++) {
		uint64_t old = both.row[n]->count[BEFORE], new = both.row[n]->count[AFTER];

		sheet_number(sheet, "before", old, 0);
		sheet_number(sheet, "after", new, 0);
		sheet_number(sheet, "change", (double)new - old, 0);
		sheet_cell(sheet, "percent", CELL_REAL, ratio_text(100 * ((double)new - old), old));
		add_name_cells(before, both.row[n], sheet);
		sheet_end_row(sheet);
	}
	sheet_finish(sheet);
	old_total = tally_total(&both, BEFORE);
	new_total = tally_total(&both, AFTER);
	sheet_note(sheet, "%s in all: %" PRIu64 " before, %" PRIu64 " after, %+.2f%%",
		   before->events->word[before->leading_event], old_total, new_total,
		   100 * ((double)new_total / old_total - 1));
}
