// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "output.h"

#define COLUMN_GAP 2

/* They lie one after another, since "stat -I" makes hundreds in each interval. */
struct table_cell {
	unsigned int bytes, characters;
	char text[];
};

static struct table_cell *cell_at(const struct table *table, size_t offset)
{
	return (void *)table->cells + offset;
}

static size_t room_for(size_t bytes)
{
	return (bytes / sizeof(struct table_cell) + 2) * sizeof(struct table_cell);
}

void table_text(struct table *table, const char *text)
{
	size_t bytes = strlen(text), used = table->used + room_for(bytes);
	struct table_cell *cell;
	unsigned char any = 0;

	if (used > table->capacity) {
		table->capacity = 2 * used + BUFSIZ;
		table->cells = grow(table->cells, table->capacity, 1);
	}
	cell = cell_at(table, table->used);
	cell->bytes = cell->characters = bytes;
	for (size_t i = 0; i < bytes; i++)
		any |= cell->text[i] = text[i];
	for (size_t i = 0; any & 0x80 && i < bytes; i++)
		cell->characters -= (text[i] & 0xc0) == 0x80;
	table->used = used;
	table->size++;
}

void table_cell(struct table *table, const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	if (vasprintf(&text, format, arguments) < 0)
		die("out of memory");
	va_end(arguments);
	table_text(table, text);
	free(text);
}

/* Returns where the next row begins. The line ends with its last text, and not with spaces. */
static size_t print_row(const struct table *table, size_t offset, const size_t *widths, char *line,
			FILE *out)
{
	char *start = line, *end = line;

	for (const char *align = table->align; *align && offset < table->used; align++) {
		const struct table_cell *cell = cell_at(table, offset);
		size_t padding = *widths++ - cell->characters;

		if (cell->bytes)
			end = mempcpy(start + (*align == 'r' ? padding : 0), cell->text, cell->bytes);
		start += cell->bytes + padding + COLUMN_GAP;
		offset += room_for(cell->bytes);
	}
	*end++ = '\n';
	fwrite(line, 1, end - line, out);
	memset(line, ' ', end - line);
	return offset;
}

void table_print(struct table *table, FILE *out)
{
	size_t columns = strlen(table->align), *widths = allocate(columns, sizeof(*widths)), longest = 1;
	char *line;

	for (size_t offset = 0, column = 0; offset < table->used; column = (column + 1) % columns) {
		const struct table_cell *cell = cell_at(table, offset);

		widths[column] = cell->characters > widths[column] ? cell->characters : widths[column];
		longest += cell->bytes - cell->characters;
		offset += room_for(cell->bytes);
	}
	for (size_t column = 0; column < columns; column++)
		longest += widths[column] + COLUMN_GAP;
	line = memset(allocate(longest, 1), ' ', longest);
	for (size_t offset = 0; offset < table->used;)
		offset = print_row(table, offset, widths, line, out);
	free(line);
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
