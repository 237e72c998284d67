// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "base/base.h"
#include "csv.h"

/* phi_print_csv_text() keeps a spreadsheet from taking text for a formula. */
static char *without_guard(char *field)
{
	return field + (field[0] == '\'' && field[1] && strchr("=+-@\t\r", field[1]));
}

enum csv_status csv_read_row(FILE *file, struct csv_row *row)
{
	char *start = row->text, *end = start;
	bool is_quoted = false;
	int byte, last = EOF;

	do
		byte = getc_unlocked(file);
	while (byte == '\r' || byte == '\n');
	if (byte == EOF)
		return CSV_END;

	for (row->size = 0; end < row->text + CSV_MAX_BYTES && row->size < CSV_MAX_FIELDS;
	     last = byte, byte = getc_unlocked(file)) {
		if (!byte || (byte == EOF && is_quoted))
			break;
		if (byte == '"') {
			is_quoted = !is_quoted;
			if (is_quoted && last == '"')
				*end++ = '"';
		} else if (is_quoted || (byte != EOF && !strchr(",\r\n", byte))) {
			*end++ = byte;
		} else {
			*end++ = '\0';
			row->fields[row->size++] = without_guard(start);
			start = end;
			if (byte != ',')
				return CSV_ROW;
		}
	}
	return CSV_BROKEN;
}
