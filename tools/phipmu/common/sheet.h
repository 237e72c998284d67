/* SPDX-License-Identifier: GPL-2.0 */
/* Rows of named cells on standard output: as a table, as CSV, or as an array of JSON objects. */
#ifndef PHIPMU_COMMON_SHEET_H
#define PHIPMU_COMMON_SHEET_H

#include "output.h"

/* A command that draws a picture has SHEET_SVG too, but prints no sheet then. */
enum sheet_format { SHEET_TEXT, SHEET_CSV, SHEET_JSON, SHEET_SVG };

enum sheet_format parse_sheet_format(const char *text, bool has_svg);
/* For --limit. */
size_t parse_limit(const char *text);

enum cell_type { CELL_NAME, CELL_INTEGER, CELL_REAL };

/* Starts as zeros, but for the first two. Every row has the same titles. */
struct sheet {
	enum sheet_format format;
	size_t limit;			/* rows past it are left out; 0 for none */

	struct cell *cells;
	size_t size, rows;
	char *align;
	struct table table;
	json_t *json;
};

/* Takes @text over, which is empty for a number that is absent. */
void sheet_cell(struct sheet *sheet, const char *title, enum cell_type type, char *text);
/* These take NULL and NAN for absent. @decimals is for a table, and 0 means a whole number. */
void sheet_name(struct sheet *sheet, const char *title, const char *name);
void sheet_number(struct sheet *sheet, const char *title, double value, int decimals);
void sheet_end_row(struct sheet *sheet);
void sheet_finish(struct sheet *sheet);

/* A remark: below a table, but on standard error beside what a program is to read. */
__printf(2, 3) void sheet_note(const struct sheet *sheet, const char *format, ...);

#endif
