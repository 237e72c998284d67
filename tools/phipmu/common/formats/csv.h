/* SPDX-License-Identifier: GPL-2.0 */
/* Reads CSV as we write it, or as a spreadsheet has saved it again. */
#ifndef PHIPMU_COMMON_FORMATS_CSV_H
#define PHIPMU_COMMON_FORMATS_CSV_H

#include <stdio.h>

#define CSV_MAX_FIELDS	64
#define CSV_MAX_BYTES	(256 * 1024)

struct csv_row {
	char *fields[CSV_MAX_FIELDS];
	int size;
	char text[CSV_MAX_BYTES];
};

enum csv_status { CSV_ROW, CSV_END, CSV_BROKEN };

/* Passes over empty rows. A row that is too long is broken. */
enum csv_status csv_read_row(FILE *file, struct csv_row *row);

#endif
