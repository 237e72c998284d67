// SPDX-License-Identifier: GPL-2.0
/* A capture as text, CSV and JSON. Whatever grows with its length is printed as it is read. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/cli.h"
#include "print.h"

static void print_timing(const struct capture *capture, const struct summary *summaries)
{
	static const char *const titles[] = {
		"CPU", "records", "from (us)", "to (us)", "period (ns)", "jitter (ns)", "gaps",
		"in gaps (us)", "ended",
	};
	struct table table = { .align = "rrrrrrrrl" };
	const struct summary *summary = summaries;

	for (size_t i = 0; i < ARRAY_SIZE(titles); i++)
		table_cell(&table, "%s", titles[i]);
	for_each_stream(stream, capture) {
		bool timed = has_intervals(stream);

		table_cell(&table, "%d", stream->cpu);
		table_cell(&table, "%" PRIu64, stream->nr_records);
		table_cell(&table, timed ? "%.1f" : "-", summary->first_ns / NSEC_PER_USEC);
		table_cell(&table, timed ? "%.1f" : "-", summary->last_ns / NSEC_PER_USEC);
		table_cell(&table, timed ? "%.1f" : "-", summary->period_ns.p50);
		table_cell(&table, timed ? "%.1f" : "-", summary->jitter_ns);
		table_cell(&table, "%" PRIu64, summary->nr_gaps);
		table_cell(&table, "%.1f", summary->gaps_ns / NSEC_PER_USEC);
		table_cell(&table, "%s", stream->ended);
		summary++;
	}
	table_print(&table, stdout);
}

static void print_rates(const struct capture *capture, const struct summary *summaries)
{
	static const char *const titles[] = {
		"box", "event", "total", "mean", "min", "p50", "p90", "p99", "max", "name",
	};
	struct table table = { .align = "llrrrrrrrl" };

	for (size_t i = 0; i < ARRAY_SIZE(titles); i++)
		table_cell(&table, "%s", titles[i]);
	for_each_stream(stream, capture) {
		const struct column_summary *column = summaries[stream - capture->streams].columns;
		bool counted = has_intervals(stream);

		for (size_t i = 0; i < stream->nr_columns; i++, column++) {
			char *name = printable(stream->columns[i].name);
			const struct spread *rate = &column->rate;
			double rates[] = {
				column->mean, rate->min, rate->p50, rate->p90, rate->p99, rate->max,
			};

			table_cell(&table, "%s", stream->columns[i].pmu);
			table_cell(&table, "%s", stream->columns[i].event);
			table_cell(&table, counted ? "%" PRIu64 : "-", column->total);
			for (size_t k = 0; k < ARRAY_SIZE(rates); k++)
				table_cell(&table, counted ? "%.2f" : "-", rates[k]);
			table_cell(&table, "%s", name);
			free(name);
		}
	}
	table_print(&table, stdout);
}

void capture_print_text(const struct capture *capture, const struct summary *summaries)
{
	struct interval interval;
	struct reader reader;

	printf("Asked for: a period of %" PRIu64 " ns, for %.1f us. Achieved:\n\n",
	       capture->period_ns, capture->duration_ns / NSEC_PER_USEC);
	print_timing(capture, summaries);
	puts("\nEvents in total, and per microsecond over the intervals:\n");
	print_rates(capture, summaries);

	for_each_stream(stream, capture) {
		const struct summary *summary = &summaries[stream - capture->streams];

		if (summary->nr_gaps)
			putchar('\n');
		for (reader_start(&reader, capture, stream); reader_next(&reader, &interval);) {
			if (is_gap(summary, &interval))
				printf("gap on CPU %d at %.1f us for %.1f us\n", stream->cpu,
				       interval.start_ns / NSEC_PER_USEC,
				       interval.length_ns / NSEC_PER_USEC);
		}
	}
}

void capture_print_csv(const struct capture *capture, const struct summary *summaries)
{
	struct interval interval;
	struct reader reader;

	puts("start_ns,length_ns,gap,cpu,pmu,event,count,name");
	for_each_stream(stream, capture) {
		const struct summary *summary = &summaries[stream - capture->streams];

		for (reader_start(&reader, capture, stream); reader_next(&reader, &interval);) {
			for (size_t i = 0; i < stream->nr_columns; i++) {
				printf("%.1f,%.1f,%d,%d,", interval.start_ns, interval.length_ns,
				       is_gap(summary, &interval), stream->cpu);
				phi_print_csv_text(stdout, stream->columns[i].pmu);
				putchar(',');
				phi_print_csv_text(stdout, stream->columns[i].event);
				printf(",%" PRIu64 ",", interval.counts[i]);
				phi_print_csv_text(stdout, stream->columns[i].name);
				putchar('\n');
			}
		}
	}
}

static json_t *describe_spread(const struct stream *stream, const struct spread *spread)
{
	if (!has_intervals(stream))
		return json_null();
	return json_pack("{s:f, s:f, s:f, s:f, s:f}", "min", spread->min, "p50", spread->p50,
			 "p90", spread->p90, "p99", spread->p99, "max", spread->max);
}

static json_t *describe_summary(const struct stream *stream, const struct summary *summary)
{
	bool measured = has_intervals(stream);
	json_t *columns = json_array();

	for (size_t i = 0; i < stream->nr_columns; i++) {
		const struct column_summary *column = &summary->columns[i];
		json_t *entry = json_pack("{s:s, s:s, s:s, s:o, s:o}", "pmu", stream->columns[i].pmu,
					  "event", stream->columns[i].event,
					  "name", stream->columns[i].name,
					  "total", measured ? json_integer(column->total) : json_null(),
					  "per_us", describe_spread(stream, &column->rate));

		json_array_append_new(columns, entry);
	}
	return json_pack("{s:i, s:s, s:I, s:o, s:o, s:o}", "cpu", stream->cpu, "ended", stream->ended,
			 "records", (json_int_t)stream->nr_records,
			 "period_ns", describe_spread(stream, &summary->period_ns),
			 "jitter_ns", measured ? json_real(summary->jitter_ns) : json_null(),
			 "columns", columns);
}

static void print_json_intervals(const struct capture *capture, const struct stream *stream,
				 const struct summary *summary, bool gaps_only)
{
	const char *separator = "";
	struct interval interval;
	struct reader reader;

	printf(", \"%s\": [", gaps_only ? "gaps" : "intervals");
	for (reader_start(&reader, capture, stream); reader_next(&reader, &interval);) {
		if (gaps_only && !is_gap(summary, &interval))
			continue;
		printf("%s\n[%.1f, %.1f", separator, interval.start_ns, interval.length_ns);
		for (size_t i = 0; !gaps_only && i < stream->nr_columns; i++)
			printf(", %" PRIu64, interval.counts[i]);
		putchar(']');
		separator = ",";
	}
	putchar(']');
}

void capture_print_json(const struct capture *capture, const struct summary *summaries)
{
	fputs("{\"capture\": ", stdout);
	json_print(stdout, json_pack("{s:s, s:s, s:s, s:I, s:I}", "host", capture->host,
				     "kernel", capture->kernel, "date", capture->date,
				     "period_ns", (json_int_t)capture->period_ns,
				     "duration_ns", (json_int_t)capture->duration_ns));
	fputs(", \"streams\": [", stdout);
	for_each_stream(stream, capture) {
		const struct summary *summary = &summaries[stream - capture->streams];

		printf("%s{\"summary\": ", stream == capture->streams ? "" : ",\n");
		json_print(stdout, describe_summary(stream, summary));
		print_json_intervals(capture, stream, summary, true);
		print_json_intervals(capture, stream, summary, false);
		putchar('}');
	}
	puts("]}");
}
