// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "base/base.h"
#include "csv.h"

/* phi_print_csv_text() keeps a spreadsheet from taking text for a formula. */
static char *without_guard(char *field)
{
	return field + (field[0] == '\'' && field[1] && strchr("=+-@\t\r", field[1]));
}

static enum csv_status read_line(FILE *file, struct csv_row *row)
{
	char *start = row->text, *end = start;
	bool is_quoted = false, was_quoted = false;
	int byte = getc_unlocked(file), last = EOF;

	if (byte == EOF)
		return CSV_END;
	for (row->size = 0; end < row->text + CSV_MAX_BYTES && row->size < CSV_MAX_FIELDS;
	     last = byte, byte = getc_unlocked(file)) {
		if (!byte || (byte == EOF && is_quoted))
			break;
		if (byte == '"') {
			was_quoted = true;
			is_quoted = !is_quoted;
			if (is_quoted && last == '"')
				*end++ = '"';
		} else if (is_quoted || (byte != EOF && !strchr(",\r\n", byte))) {
			*end++ = byte;
		} else {
			*end++ = '\0';
			row->fields[row->size++] = without_guard(was_quoted ? start : phi_trim(start));
			start = end;
			was_quoted = false;
			if (byte != ',')
				return CSV_ROW;
		}
	}
	return CSV_BROKEN;
}

enum csv_status csv_read_row(FILE *file, struct csv_row *row)
{
	enum csv_status status;

	while ((status = read_line(file, row)) == CSV_ROW) {
		for (int i = 0; i < row->size; i++) {
			if (*row->fields[i])
				return status;
		}
	}
	return status;
}
