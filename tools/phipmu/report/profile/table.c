// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/output.h"
#include "table.h"

/* Those of the events and names, and percent, cpi and source. */
#define MAX_COLUMNS		(MAX_EVENTS + TALLY_NAMES + 3)

enum cell_type { CELL_NAME, CELL_INTEGER, CELL_REAL };

/* The text is empty where a number is undefined. */
struct cell {
	const char *title;
	enum cell_type type;
	char *text;
};

struct cells {
	struct cell cell[MAX_COLUMNS];
	size_t count;
};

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

static void add_cell(struct cells *cells, const char *title, enum cell_type type, char *text)
{
	cells->cell[cells->count++] = (struct cell){ title, type, text };
}

static char *ratio_text(double dividend, uint64_t divisor)
{
	return divisor ? text_printf("%.2f", dividend / divisor) : text_printf("%s", "");
}

static void fill_cells(const struct hotspots *hotspots, const struct tally_row *row, uint64_t total,
		       struct cells *cells)
{
	double leading = row->count[hotspots->leading_event];

	add_cell(cells, "percent", CELL_REAL, ratio_text(100 * leading, total));
	for (size_t i = 0; i < hotspots->events->count; i++)
		add_cell(cells, hotspots->events->word[i], CELL_INTEGER,
			 text_printf("%" PRIu64, row->count[i]));
	if (hotspots->has_cpi)
		add_cell(cells, "cpi", CELL_REAL,
			 ratio_text(leading, row->count[hotspots->instructions]));
	for (size_t i = 0; hotspots->titles[i]; i++)
		add_cell(cells, hotspots->titles[i], i && hotspots->has_ids ? CELL_INTEGER : CELL_NAME,
			 text_printf("%s", row->name[i]));
	if (hotspots->source_directories)
		add_cell(cells, "source", CELL_NAME,
			 source_text(row->name[0], hotspots->source_directories));
}

static void add_text_row(struct table *table, const struct cells *cells, bool titles)
{
	static char align[MAX_COLUMNS + 1];

	table->align = align;
	for (size_t i = 0; i < cells->count; i++) {
		const struct cell *cell = &cells->cell[i];
		char *text = printable(titles ? cell->title : cell->text);

		align[i] = cell->type == CELL_NAME ? 'l' : 'r';
		table_cell(table, "%s", text);
		free(text);
	}
}

static void print_csv_row(const struct cells *cells, bool titles)
{
	for (size_t i = 0; i < cells->count; i++) {
		const struct cell *cell = &cells->cell[i];

		/* A task that has ended has the ID -1, which is no formula. */
		if (titles || cell->type == CELL_NAME)
			phi_print_csv_text(stdout, titles ? cell->title : cell->text);
		else
			fputs(cell->text, stdout);
		putchar(i + 1 < cells->count ? ',' : '\n');
	}
}

static json_t *json_cell(const struct cell *cell)
{
	if (cell->type == CELL_NAME)
		return json_text(cell->text);
	if (!*cell->text)
		return json_null();
	return cell->type == CELL_REAL ? json_real(atof(cell->text)) :
					 json_integer(atoll(cell->text));
}

static json_t *json_row(const struct cells *cells)
{
	json_t *row = json_object();

	for (size_t i = 0; i < cells->count; i++)
		json_object_set_new(row, cells->cell[i].title, json_cell(&cells->cell[i]));
	return row;
}

void hotspots_print(const struct hotspots *hotspots, enum report_format format)
{
	uint64_t total = tally_total(&hotspots->tally, hotspots->leading_event);
	json_t *json = format == REPORT_JSON ? json_array() : NULL;
	struct table table = {};

	for (size_t i = 0; i < hotspots->tally.rows; i++) {
		struct cells cells = {};

		fill_cells(hotspots, hotspots->tally.row[i], total, &cells);
		if (format == REPORT_JSON) {
			json_array_append_new(json, json_row(&cells));
		} else if (format == REPORT_CSV) {
			if (!i)
				print_csv_row(&cells, true);
			print_csv_row(&cells, false);
		} else {
			if (!i)
				add_text_row(&table, &cells, true);
			add_text_row(&table, &cells, false);
		}
		while (cells.count)
			free(cells.cell[--cells.count].text);
	}
	if (format == REPORT_JSON)
		json_print(stdout, json);
	else if (table.size)
		table_print(&table, stdout);
}
