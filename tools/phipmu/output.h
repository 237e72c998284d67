/* SPDX-License-Identifier: GPL-2.0 */
/* Tables, CSV and JSON, and files that are replaced whole. */
#ifndef PHIPMU_OUTPUT_H
#define PHIPMU_OUTPUT_H

#include <jansson.h>
#include <stdio.h>

#include "util.h"

/* Start with { .align = "lrr" }: one letter per column, left or right. */
struct table {
	const char *align;
	char **cells;
	size_t size;
};

/* Fills the next cell, row by row. */
__printf(2, 3) void table_cell(struct table *table, const char *format, ...);
/* Prints the table with each column as wide as it needs, and empties it. */
void table_print(struct table *table, FILE *out);

/* One field, quoted where needed. What a spreadsheet would run as a formula gets a ' first. */
void csv_text(FILE *out, const char *text);

/* A JSON string. In text that is not UTF-8, each byte above 127 becomes '?'. */
json_t *json_text(const char *text);
/* Prints @value on one line, and frees it. */
void json_print(FILE *out, json_t *value);

/*
 * Readers of @path see the old contents until replacement_commit(). The file
 * keeps its mode, and a link to it stays a link. Both calls die on an error.
 */
struct replacement {
	FILE *file;
	const char *path;
	char *target, *temporary;	/* NULL for a pipe or a device */
};

FILE *replacement_open(struct replacement *replacement, const char *path);
void replacement_commit(struct replacement *replacement);
void replacement_discard(struct replacement *replacement);

#endif
