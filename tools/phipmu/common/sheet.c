// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "sheet.h"

struct cell {
	const char *title;
	enum cell_type type;
	char *text;
};

#define for_each_cell(each, sheet) \
	for (const struct cell *each = (sheet)->cells; each < (sheet)->cells + (sheet)->size; each++)

enum sheet_format parse_sheet_format(const char *text, bool has_svg)
{
	const char *const names[] = { "text", "csv", "json", has_svg ? "svg" : NULL, NULL };

	return parse_choice("--format", text, names);
}

size_t parse_limit(const char *text)
{
	char *copy = text_printf("%s", text);
	uint64_t rows;

	if (!phi_parse_number(phi_trim(copy), &rows))
		usage_error("--limit cannot be '%s'; give a number of rows, or 0 for all", text);
	free(copy);
	return rows;
}

void sheet_cell(struct sheet *sheet, const char *title, enum cell_type type, char *text)
{
	*APPEND(sheet->cells, sheet->size) = (struct cell) { title, type, text };
}

void sheet_name(struct sheet *sheet, const char *title, const char *name)
{
	sheet_cell(sheet, title, name ? CELL_NAME : CELL_REAL, text_printf("%s", name ?: ""));
}

void sheet_number(struct sheet *sheet, const char *title, double value, int decimals)
{
	bool is_rounded = !decimals || sheet->format == SHEET_TEXT;

	sheet_cell(sheet, title, !decimals && fabs(value) < INT64_MAX ? CELL_INTEGER : CELL_REAL,
		   !isfinite(value) ? text_printf("%s", "") :
		   is_rounded ? text_printf("%.*f", decimals, value) : text_printf("%.15g", value));
}

static void add_text_row(struct sheet *sheet, bool titles)
{
	if (titles)
		sheet->table.align = sheet->align = memset(allocate(sheet->size + 1, 1), 'r', sheet->size);
	for_each_cell(cell, sheet) {
		char *text = printable(titles ? cell->title : cell->text);

		if (cell->type == CELL_NAME)
			sheet->align[cell - sheet->cells] = 'l';
		table_text(&sheet->table, text);
		free(text);
	}
}

static void print_csv_row(const struct sheet *sheet, bool titles)
{
	for_each_cell(cell, sheet) {
		/* A negative number is no formula. */
		if (titles || cell->type == CELL_NAME)
			phi_print_csv_text(stdout, titles ? cell->title : cell->text);
		else
			fputs(cell->text, stdout);
		putchar(cell + 1 < sheet->cells + sheet->size ? ',' : '\n');
	}
}

static json_t *json_cell(const struct cell *cell)
{
	if (cell->type == CELL_NAME)
		return json_text(cell->text);
	if (!*cell->text)
		return json_null();
	return cell->type == CELL_REAL ? json_real(atof(cell->text)) : json_integer(atoll(cell->text));
}

static void add_json_row(struct sheet *sheet)
{
	json_t *row = json_object();

	for_each_cell(cell, sheet)
		json_object_set_new(row, cell->title, json_cell(cell));
	sheet->json = sheet->json ?: json_array();
	json_array_append_new(sheet->json, row);
}

static void add_row(struct sheet *sheet)
{
	if (sheet->format == SHEET_JSON) {
		add_json_row(sheet);
	} else if (sheet->format == SHEET_CSV) {
		if (!sheet->rows)
			print_csv_row(sheet, true);
		print_csv_row(sheet, false);
	} else {
		if (!sheet->rows)
			add_text_row(sheet, true);
		add_text_row(sheet, false);
	}
}

void sheet_end_row(struct sheet *sheet)
{
	if (!sheet->limit || sheet->rows < sheet->limit)
		add_row(sheet);
	sheet->rows++;
	while (sheet->size)
		free(sheet->cells[--sheet->size].text);
}

void sheet_finish(struct sheet *sheet)
{
	if (sheet->format == SHEET_JSON)
		json_print(stdout, sheet->json ?: json_array());
	else if (sheet->table.size)
		table_print(&sheet->table, stdout);
	if (sheet->limit && sheet->rows > sheet->limit)
		sheet_note(sheet, "%zu of %zu rows; --limit 0 shows all", sheet->limit, sheet->rows);
	free(sheet->cells);
	free(sheet->align);
}

void sheet_note(const struct sheet *sheet, const char *format, ...)
{
	va_list arguments;
	char *text, *shown;

	va_start(arguments, format);
	if (vasprintf(&text, format, arguments) < 0)
		die("out of memory");
	va_end(arguments);
	shown = printable(text);
	if (sheet->format == SHEET_TEXT)
		printf("# %s\n", shown);
	else
		notice("%s", shown);
	free(shown);
	free(text);
}
