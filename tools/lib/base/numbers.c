// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <math.h>
#include <string.h>

#include "base.h"

/* From here on a double has no fraction. */
#define ALWAYS_WHOLE	0x1p53

double phi_round(double value)
{
	if (!(value > -ALWAYS_WHOLE && value < ALWAYS_WHOLE))
		return value;
	return (int64_t)(value + (value < 0 ? -0.5 : 0.5));
}

/* printf() takes ten times as long, and a report at every interval has hundreds. */
char *phi_format_count(char *text, uint64_t count)
{
	char digits[20], *first = digits + sizeof(digits);

	do
		*--first = '0' + count % 10;
	while (count /= 10);
	text = mempcpy(text, first, digits + sizeof(digits) - first);
	*text = '\0';
	return text;
}

/* 15 digits would round a count of more than a petabyte, or give it an exponent. */
void phi_print_number(FILE *out, double value)
{
	char text[24];

	if (isnan(value))
		return;
	if (value != phi_round(value))
		fprintf(out, "%.15g", value);
	else if (value < 0 || value >= ALWAYS_WHOLE)
		fprintf(out, "%.0f", value);
	else
		fwrite(text, 1, phi_format_count(text, value) - text, out);
}

locale_t phi_use_plain_numbers(void)
{
	static locale_t plain;

	plain = plain ?: newlocale(LC_ALL_MASK, "C", NULL);
	return uselocale(plain);
}
