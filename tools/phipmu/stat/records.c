// SPDX-License-Identifier: GPL-2.0
/* CSV and JSON: a record for each row. */
#include <math.h>
#include <stdlib.h>

#include "common/cli.h"
#include "common/output.h"
#include "print.h"

/* What stands before and after a row's own columns, which is put into words once for all rows. */
struct frame {
	char *before, *after;
};

static struct frame frame_of(const struct reading *reading, const struct result *result)
{
	const struct phi_metric *metric = result->metric;
	struct frame frame;
	size_t size;
	FILE *out = checked(open_memstream(&frame.before, &size));

	fprintf(out, "%.9f,%.9f,", reading->time, reading->seconds);
	phi_print_csv_text(out, metric->name);
	fputc(',', out);
	fclose(out);

	out = checked(open_memstream(&frame.after, &size));
	fprintf(out, ",%s,%d,", mode_name(result->run) ?: "", result->user_only);
	phi_print_csv_text(out, metric->label ?: "");
	fputc(',', out);
	phi_print_csv_text(out, result->run->group->name);
	fprintf(out, ",%s,", phi_kind_names[metric->kind]);
	phi_print_number(out, reading->rank < 0 ? NAN : reading->rank);
	fputc(',', out);
	phi_print_csv_text(out, phi_host());
	fputc('\n', out);
	fclose(out);
	return frame;
}

static void print_csv_rows(FILE *out, const struct reading *reading, const struct result *result)
{
	struct frame frame = frame_of(reading, result);
	char part[PHI_MAX_NAME];

	for_each_row(row, result) {
		name_part(reading, result, row, part);
		fputs(frame.before, out);
		fputs(part, out);
		fputc(',', out);
		phi_print_number(out, row->amount.value);
		fputc(',', out);
		fputs(result->metric->quantity->unit, out);
		fputc(',', out);
		phi_print_number(out, per_second(result, row));
		if (row->amount.counted == 1)
			fputs(",0,1", out);
		else
			fprintf(out, ",%d,%.6g", phi_is_scaled(&row->amount), row->amount.counted);
		fputs(frame.after, out);
	}
	free(frame.before);
	free(frame.after);
}

void print_csv(FILE *out, const struct reading *reading)
{
	if (reading->is_first)
		fputs("time,seconds,metric,box,value,unit,per_second,scaled,counted,memory_mode,user_only,name,group,kind,rank,host\n",
		      out);
	for_each_result(result, reading)
		print_csv_rows(out, reading, result);
}

static void add_json_rows(json_t *rows, const struct reading *reading, const struct result *result)
{
	const struct phi_metric *metric = result->metric;
	char part[PHI_MAX_NAME];

	for_each_row(row, result) {
		name_part(reading, result, row, part);
		json_array_append_new(rows, json_pack("{so,ss,so,ss,so,sb,sf,sb,so,ss}",
			"metric", json_text(metric->name), "box", part,
			"value", json_number(row->amount.value, metric->quantity->is_whole),
			"unit", metric->quantity->unit,
			"per_second", json_number(per_second(result, row), false),
			"scaled", phi_is_scaled(&row->amount), "counted", row->amount.counted,
			"user_only", result->user_only,
			"name", metric->label ? json_text(metric->label) : json_null(),
			"kind", phi_kind_names[metric->kind]));
	}
}

void print_json(FILE *out, const struct reading *reading)
{
	for_each_run(run, reading) {
		json_t *rows = json_array();

		for_each_result(result, reading) {
			if (result->run == run)
				add_json_rows(rows, reading, result);
		}
		json_print(out, json_pack("{so,ss,so,sb,sf,sf,so,so,so}",
			"group", json_text(run->group->name), "chip", phi_chip_id(run->group->chip),
			"memory_mode", mode_name(run) ? json_string(mode_name(run)) : json_null(),
			"user_only", reading->meter->user_only,
			"time", reading->time, "seconds", reading->seconds,
			"rank", json_number(reading->rank < 0 ? NAN : reading->rank, true),
			"host", json_text(phi_host()), "metrics", rows));
	}
}
