// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <math.h>
#include <string.h>

#include "format.h"

#define VALUE_DECIMALS	4
#define RATE_DECIMALS	3
/* With its decimals, a number up to here fits 64 bits. */
#define MOST_PLAIN	1e15
#define MARKS		"<=~"

static void format_number(char *text, double value, int decimals)
{
	double size = value < 0 ? -value : value;
	uint64_t scale = 1, scaled;
	char *point;

	for (int i = 0; i < decimals; i++)
		scale *= 10;
	if (size >= MOST_PLAIN || (size && size * scale < 0.5)) {
		snprintf(text, PHI_MAX_VALUE_TEXT - strlen(MARKS),
			 size < 1 ? "%.1e" : size < UINT64_MAX ? "%.0f" : "%.4e", value);
		return;
	}
	scaled = size * scale + 0.5;
	point = phi_format_count(stpcpy(text, value < 0 ? "-" : ""), scaled / scale);
	if (!decimals)
		return;
	/* A leading 1 keeps the zeros, and then makes way for the point. */
	phi_format_count(point, scale + scaled % scale);
	*point = '.';
}

static char *format_marks(char *text, const struct phi_metric *metric,
			  const struct phi_amount *amount)
{
	if (metric->kind == PHI_UPPER_BOUND || metric->kind == PHI_LOWER_BOUND)
		text = stpcpy(text, phi_kind_signs[metric->kind]);
	return stpcpy(text, phi_is_scaled(amount) ? "~" : "");
}

void phi_format_value(const struct phi_metric *metric, const struct phi_amount *amount,
		      char text[PHI_MAX_VALUE_TEXT])
{
	if (isnan(amount->value))
		strcpy(text, amount->counted ? "-" : "not counted");
	else
		format_number(format_marks(text, metric, amount), amount->value,
			      metric->quantity->is_whole ? 0 : VALUE_DECIMALS);
}

double phi_per_second(const struct phi_metric *metric, const struct phi_amount *amount,
		      double seconds)
{
	return metric->quantity->adds_up && seconds ? amount->value / seconds : NAN;
}

void phi_format_rate(const struct phi_metric *metric, const struct phi_amount *amount,
		     double seconds, char text[PHI_MAX_VALUE_TEXT])
{
	double rate = phi_per_second(metric, amount, seconds) / metric->quantity->rate_divisor;

	*text = '\0';
	if (metric->quantity->rate_unit && !isnan(rate))
		format_number(format_marks(text, metric, amount), phi_round(rate * 1000) / 1000,
			      RATE_DECIMALS);
}
