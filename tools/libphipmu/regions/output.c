// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "output.h"
#include "text.h"

#define VALUE_WIDTH 16

#define for_each_result(result, results)				\
	for (const struct phi_result *result = (results)->at;		\
	     result < (results)->at + (results)->size; result++)

struct printer {
	FILE *out;
	struct phi_results results;
	bool is_first, has_scaled, has_user_only;
};

int phi_choose_format(const char *word, const char *path)
{
	static const char *const names[] = { "table", "csv", "json" };
	const char *dot = path ? strrchr(path, '.') : NULL;
	char copy[32];

	snprintf(copy, sizeof(copy), "%s", word ?: dot ? dot + 1 : "");
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		if (!strcasecmp(phi_trim(copy), names[i]))
			return i;
	}
	return word ? phi_fail(EINVAL, PHI_E_UNKNOWN_CHOICE, .owner = "PHIPMU_FORMAT", .subject = word,
			       .hint = "table, csv, json") : PHI_TABLE;
}

static double per_second(const struct phi_results *results, const struct phi_result *result)
{
	return phi_per_second(result->metric, &result->amount, results->seconds);
}

static void print_line(struct printer *printer, const struct phi_result *result, int name_width)
{
	const struct phi_quantity *quantity = result->metric->quantity;
	char text[PHI_MAX_VALUE_TEXT];
	FILE *out = printer->out;

	fputs("    ", out);
	name_width -= phi_print_name(out, result->name);
	phi_format_value(result->metric, &result->amount, text);
	fprintf(out, "%*s  %*s", name_width, "", VALUE_WIDTH, text);
	if (*quantity->unit && strcmp(quantity->unit, "ratio") && strcmp(quantity->unit, "events"))
		fprintf(out, "  %s", quantity->unit);
	phi_format_rate(result->metric, &result->amount, printer->results.seconds, text);
	if (*text)
		fprintf(out, "  %s %s", text, quantity->rate_unit);
	fputs(result->metric->kind == PHI_ESTIMATE ? "  (estimate)\n" : "\n", out);
	printer->has_scaled |= phi_is_scaled(&result->amount);
	printer->has_user_only |= result->user_only;
}

static void print_block(struct printer *printer)
{
	const struct phi_results *results = &printer->results;
	const struct phi_row *row = results->row;
	const char *group = NULL;
	int width = 0;

	fputs(printer->is_first ? "" : "\n", printer->out);
	phi_print_name(printer->out, results->path);
	fprintf(printer->out, ": %.6f s, %" PRIu64 " call%s in %d thread%s\n", results->seconds,
		row->calls, row->calls == 1 ? "" : "s", row->threads, row->threads == 1 ? "" : "s");
	for_each_result(result, results) {
		int own = phi_print_name(NULL, result->name);

		width = own > width ? own : width;
	}
	for_each_result(result, results) {
		if (result->group != group) {
			fputs("  ", printer->out);
			phi_print_name(printer->out, result->group);
			fputc('\n', printer->out);
		}
		group = result->group;
		print_line(printer, result, width);
	}
}

static void print_notes(const struct printer *printer)
{
	const char *left_out = printer->results.plan->left_out;

	if (printer->is_first)
		fputs("# the program has begun no region\n", printer->out);
	if (printer->has_user_only)
		fputs("# the threads' events count user mode only\n", printer->out);
	if (printer->has_scaled)
		fputs("# ~ scaled: events took turns\n", printer->out);
	if (*left_out)
		fprintf(printer->out, "# some metrics are left out: %s\n", left_out);
}

static void print_csv_rows(struct printer *printer)
{
	const struct phi_results *results = &printer->results;
	FILE *out = printer->out;

	for_each_result(result, results) {
		phi_print_csv_text(out, results->path);
		fprintf(out, results->thread ? ",%d,%d" : ",%d,all", results->row->depth, results->thread);
		fprintf(out, ",%" PRIu64 ",%.9f,", results->row->calls, results->seconds);
		phi_print_csv_text(out, result->group);
		fputc(',', out);
		phi_print_csv_text(out, result->name);
		fputc(',', out);
		phi_print_number(out, result->amount.value);
		fprintf(out, ",%s,", result->metric->quantity->unit);
		phi_print_number(out, per_second(results, result));
		fprintf(out, ",%d,%.6g,%d,%s,", phi_is_scaled(&result->amount), result->amount.counted,
			result->user_only, phi_kind_names[result->metric->kind]);
		phi_print_number(out, phi_rank() < 0 ? NAN : phi_rank());
		fputc(',', out);
		phi_print_csv_text(out, phi_host());
		fputc('\n', out);
	}
}

static void print_member(FILE *out, const char *key, double value)
{
	fprintf(out, ", \"%s\": %s", key, isnan(value) ? "null" : "");
	phi_print_number(out, value);
}

static void print_text_member(FILE *out, const char *key, const char *text)
{
	fprintf(out, ", \"%s\": %s", key, text ? "" : "null");
	if (text)
		phi_print_json_text(out, text);
}

static void print_json_region(struct printer *printer)
{
	const struct phi_results *results = &printer->results;
	FILE *out = printer->out;

	fprintf(out, "%s\n{\"region\": ", printer->is_first ? "" : ",");
	phi_print_json_text(out, results->path);
	print_member(out, "depth", results->row->depth);
	print_member(out, "thread", results->thread ?: NAN);
	print_member(out, "threads", results->row->threads);
	print_member(out, "calls", results->row->calls);
	print_member(out, "seconds", results->seconds);
	fputs(", \"metrics\": [", out);
	for_each_result(result, results) {
		fprintf(out, "%s\n  {\"metric\": ", result == results->at ? "" : ",");
		phi_print_json_text(out, result->name);
		print_text_member(out, "group", result->group);
		print_member(out, "value", result->amount.value);
		print_text_member(out, "unit", result->metric->quantity->unit);
		print_member(out, "per_second", per_second(results, result));
		print_member(out, "counted", result->amount.counted);
		print_text_member(out, "kind", phi_kind_names[result->metric->kind]);
		fprintf(out, ", \"scaled\": %s, \"user_only\": %s}",
			phi_is_scaled(&result->amount) ? "true" : "false",
			result->user_only ? "true" : "false");
	}
	fputs("]}", out);
}

static void print_start(FILE *out, enum phi_format format, const struct phi_plan *plan)
{
	if (format == PHI_CSV)
		fputs("region,depth,thread,calls,seconds,group,metric,value,unit,per_second,scaled,counted,user_only,kind,rank,host\n",
		      out);
	if (format != PHI_JSON)
		return;
	fputs("{\"format\": \"phipmu-regions\", \"version\": 1", out);
	print_text_member(out, "chip", phi_chip_id(phi_this_chip()));
	print_text_member(out, "memory_mode", phi_memory_mode_names[plan->mode]);
	print_member(out, "rank", phi_rank() < 0 ? NAN : phi_rank());
	print_text_member(out, "host", phi_host());
	print_text_member(out, "left_out", *plan->left_out ? plan->left_out : NULL);
	fputs(", \"regions\": [", out);
}

static void print_all(struct printer *printer, enum phi_format format, const struct phi_rows *sum)
{
	static void (*const print_row[])(struct printer *) = {
		[PHI_TABLE] = print_block, [PHI_CSV] = print_csv_rows, [PHI_JSON] = print_json_region,
	};
	int threads = 0;

	for (const struct phi_rows *rows = sum->next; rows; rows = rows->next)
		threads += !!rows->size;
	print_start(printer->out, format, printer->results.plan);
	/* One thread's rows would repeat the sum, and those of 272 would bury it in a table. */
	for (const struct phi_rows *rows = sum; rows;
	     rows = format != PHI_TABLE && threads > 1 ? rows->next : NULL) {
		for (int i = 0; i < rows->size; i++) {
			phi_results_of(&printer->results, &rows->at[i], rows->thread);
			print_row[format](printer);
			printer->is_first = false;
		}
	}
	if (format == PHI_TABLE)
		print_notes(printer);
	else if (format == PHI_JSON)
		fputs("]}\n", printer->out);
}

int phi_print_results(FILE *out, enum phi_format format, const struct phi_plan *plan,
		      const struct phi_rows *sum)
{
	struct printer printer = { .out = out, .is_first = true };
	int error = phi_results_init(&printer.results, plan);
	locale_t locale = phi_use_plain_numbers();

	if (!error)
		print_all(&printer, format, sum);
	uselocale(locale);
	phi_results_free(&printer.results);
	return error ?: phi_flush_report(out);
}
