/* SPDX-License-Identifier: GPL-2.0 */
/* Tables, JSON, and text that is fit for them. */
#ifndef PHIPMU_COMMON_OUTPUT_H
#define PHIPMU_COMMON_OUTPUT_H

#include <stdio.h>

#include "base/base.h"
#include "json.h"

/* Start with { .align = "lrr" }: one letter per column, left or right. */
struct table {
	const char *align;
	size_t size;		/* in cells */
	char *cells;
	size_t used, capacity;
};

/* Fills the next cell, row by row. */
__printf(2, 3) void table_cell(struct table *table, const char *format, ...);
void table_text(struct table *table, const char *text);
/* Prints the table with each column as wide as it needs, and empties it. */
void table_print(struct table *table, FILE *out);

/* These copies are to be freed. Each byte that is not UTF-8 becomes '?', as in json_text(). */
char *valid_utf8(const char *text);
/* Also without what a terminal would obey, or XML forbids. */
char *printable(const char *text);

json_t *json_text(const char *text);
/* null for NAN. */
json_t *json_number(double value, bool whole);
/* Prints @value on one line, and frees it. */
void json_print(FILE *out, json_t *value);

#endif
