// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "output.h"

void table_cell(struct table *table, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	if (vasprintf(APPEND(table->cells, table->size), format, arguments) < 0)
		die("out of memory");
	va_end(arguments);
}

void table_text(struct table *table, const char *text)
{
	*APPEND(table->cells, table->size) = checked(strdup(text));
}

static int count_characters(const char *text)
{
	int count = 0;

	for (; *text; text++)
		count += (*text & 0xc0) != 0x80;
	return count;
}

void table_print(struct table *table, FILE *out)
{
	size_t columns = strlen(table->align);
	int *widths = allocate(columns, sizeof(*widths)), pending = 0;

	for (size_t i = 0; i < table->size; i++) {
		int width = count_characters(table->cells[i]);

		if (width > widths[i % columns])
			widths[i % columns] = width;
	}
	/* Spaces wait for text to follow them, so that no line ends in any. */
	for (size_t i = 0; i < table->size; i++) {
		size_t column = i % columns;
		int padding = widths[column] - count_characters(table->cells[i]);
		bool right = table->align[column] == 'r';

		pending += right ? padding : 0;
		if (*table->cells[i]) {
			for (; pending; pending--)
				putc_unlocked(' ', out);
			fputs(table->cells[i], out);
		}
		pending += (right ? 0 : padding) + 2;
		if (column == columns - 1) {
			fputc('\n', out);
			pending = 0;
		}
		free(table->cells[i]);
	}
	free(widths);
	free(table->cells);
	*table = (struct table) { .align = table->align };
}

char *valid_utf8(const char *text)
{
	char *copy = checked(strdup(text));
	size_t length;

	for (char *c = copy; *c; c += length ?: 1) {
		length = phi_utf8_length(c);
		if (!length)
			*c = '?';
	}
	return copy;
}

char *printable(const char *text)
{
	char *copy = valid_utf8(text);

	for (unsigned char *c = (unsigned char *)copy; *c; c++) {
		if (*c < ' ' || *c == 0x7f)
			*c = *c == '\t' ? ' ' : '?';
		/* The controls from U+0080, and U+FFFE and U+FFFF. */
		else if (c[0] == 0xc2 && c[1] < 0xa0)
			memset(c, '?', 2);
		else if (c[0] == 0xef && c[1] == 0xbf && c[2] >= 0xbe)
			memset(c, '?', 3);
	}
	return copy;
}

json_t *json_text(const char *text)
{
	char *valid = valid_utf8(text);
	json_t *string = json_string(valid);

	free(valid);
	return string;
}

json_t *json_number(double value, bool whole)
{
	if (isnan(value))
		return json_null();
	return whole && fabs(value) < INT64_MAX ? json_integer(value) : json_real(value);
}

void json_print(FILE *out, json_t *value)
{
	json_dumpf(checked(value), out, JSON_PRESERVE_ORDER | JSON_REAL_PRECISION(15));
	fputc('\n', out);
	json_decref(value);
}
