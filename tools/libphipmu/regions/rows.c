// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdlib.h>

#include "rows.h"

struct phi_rows *phi_rows_new(size_t capacity, int columns, size_t text_size, char **text)
{
	size_t row_size = sizeof(struct phi_row) + phi_row_width(columns) * sizeof(uint64_t);
	struct phi_rows *rows = calloc(1, sizeof(*rows) + capacity * row_size + text_size);
	uint64_t *counts;

	if (!rows)
		return NULL;
	counts = (uint64_t *)(rows->at + capacity);
	for (size_t i = 0; i < capacity; i++, counts += phi_row_width(columns))
		rows->at[i].counts = counts;
	if (text)
		*text = (char *)counts;
	return rows;
}

uint64_t *phi_rows_add(struct phi_rows *rows, const struct phi_row *row)
{
	struct phi_row *copy = &rows->at[rows->size++];
	uint64_t *counts = copy->counts;

	*copy = *row;
	copy->counts = counts;
	return counts;
}
