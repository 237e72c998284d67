// SPDX-License-Identifier: GPL-2.0
/* CSV and JSON: a record for each row. */
#include <math.h>

#include "common/output.h"
#include "print.h"

static void print_csv_row(const struct reading *reading, const struct row *row, void *out)
{
	fprintf(out, "%.9f,%.9f,", reading->time, reading->seconds);
	phi_print_csv_text(out, row->metric->name);
	fprintf(out, ",%s,", row->box);
	if (!isnan(row->value))
		print_number(out, row->value);
	fprintf(out, ",%s,", row->unit);
	if (!isnan(row->per_second))
		print_number(out, row->per_second);
	fprintf(out, ",%d,%.6g,%s,%d,", row->scaled, row->counted, mode_name(reading) ?: "",
		row->user_only);
	phi_print_csv_text(out, row->name ?: "");
	fputc('\n', out);
}

void print_csv(FILE *out, const struct reading *reading)
{
	if (reading->is_first)
		fputs("time,seconds,metric,box,value,unit,per_second,scaled,counted,memory_mode,user_only,name\n",
		      out);
	visit_rows(reading, out, print_csv_row);
}

static json_t *json_number(double value, bool whole)
{
	if (isnan(value))
		return json_null();
	return whole && value < INT64_MAX ? json_integer(value) : json_real(value);
}

static void add_json_row(const struct reading *reading, const struct row *row, void *rows)
{
	(void)reading;
	json_array_append_new(rows, json_pack("{so,ss,so,ss,so,sb,sf,sb,so}",
		"metric", json_text(row->metric->name), "box", row->box,
		"value", json_number(row->value, !row->metric->per), "unit", row->unit,
		"per_second", json_number(row->per_second, false),
		"scaled", row->scaled, "counted", row->counted, "user_only", row->user_only,
		"name", row->name ? json_text(row->name) : json_null()));
}

void print_json(FILE *out, const struct reading *reading)
{
	const struct meter *meter = reading->meter;
	json_t *rows = json_array();

	visit_rows(reading, rows, add_json_row);
	json_print(out, json_pack("{ss,ss,so,sb,sf,sf,so}",
		"group", meter->run.group->name, "chip", phi_chip_id(meter->run.group->chip),
		"memory_mode", mode_name(reading) ? json_string(mode_name(reading)) : json_null(),
		"user_only", meter->user_only, "time", reading->time, "seconds", reading->seconds,
		"metrics", rows));
}
