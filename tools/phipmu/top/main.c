// SPDX-License-Identifier: GPL-2.0
/* phipmu top: the whole machine, live. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/machine.h"
#include "common/meter/meter.h"
#include "processes.h"
#include "terminal.h"

#define MIN_INTERVAL_MS	100
#define MAX_COLUMNS	4
/* The heading, two titles and the space between the three tables. */
#define FIXED_ROWS	5

static const char help[] =
	"usage: phipmu top [-I MS] [-n COUNT] [-p PIDS]\n"
	"Shows bandwidth, hit rates, power, and the busiest tiles and processes, until q or Ctrl-C.\n"
	"\n"
	"  -I, --interval MS  between two views; the default is 2s\n"
	"  -n, --count COUNT  end after that many\n"
	"  -p, --pid PIDS     count only these processes, which needs no privilege\n"
	"\n"
	"Examples:\n"
	"  phipmu top\n"
	"  phipmu top -n 1 >snapshot\n";

/* What the table of tiles or cores shows, where the chip has it. The first orders them. */
static const char *const part_metrics[] = {
	"instructions", "ipc", "cpi", "busy_cpus", "l2_hit_rate", "l1_read_miss_rate",
};

struct busy_part {
	int number;
	double instructions;
};

static void add_value(struct table *table, const struct phi_measurement *run,
		      const struct phi_metric *metric, int part)
{
	struct phi_amount amount = phi_evaluate(run, metric, part);
	char text[PHI_MAX_VALUE_TEXT];

	if (metric->quantity->rate_unit && !isnan(amount.value)) {
		phi_format_rate(metric, &amount, run->seconds, text);
	} else {
		if (metric->quantity->adds_up)
			amount.value = phi_round(phi_per_second(metric, &amount, run->seconds));
		phi_format_value(metric, &amount, text);
	}
	table_text(table, text);
}

static const char *unit_of(const struct phi_quantity *quantity)
{
	return quantity->rate_unit ?: quantity->adds_up ? "/s" :
	       strcmp(quantity->unit, "ratio") ? quantity->unit : "";
}

/* In two columns. Returns the lines. */
static int print_totals(const struct meter *meter, FILE *out)
{
	struct table table = { .align = "lrllrl" };
	int count = 0;

	for (const struct phi_measurement *run = meter->runs; run < meter->runs + meter->groups.size;
	     run++) {
		phi_for_each_metric(metric, run->group) {
			if (!phi_has_metric(run, metric))
				continue;
			table_text(&table, metric->name);
			add_value(&table, run, metric, PHI_TOTAL);
			table_cell(&table, "%s%s", unit_of(metric->quantity),
				   metric->kind == PHI_ESTIMATE ? " (estimate)" : "");
			count++;
		}
	}
	while (table.size % strlen(table.align))
		table_text(&table, "");
	table_print(&table, out);
	return (count + 1) / 2;
}

static int busiest_first(const void *first, const void *second)
{
	const struct busy_part *a = first, *b = second;

	return (a->instructions < b->instructions) - (a->instructions > b->instructions) ?:
	       a->number - b->number;
}

static int order_parts(const struct meter *meter, struct busy_part *parts)
{
	const struct phi_metric *metric;
	const struct phi_measurement *run = meter_find(meter, part_metrics[0], &metric);
	const struct phi_counts *counts = run ? phi_parts_of(run, metric) : NULL;
	int count = 0;

	for (int part = 0; counts && part < counts->part_count; part++) {
		if (counts->parts[part].exists)
			parts[count++] = (struct busy_part) {
				part, fmax(0, phi_evaluate(run, metric, part).value),
			};
	}
	qsort(parts, count, sizeof(*parts), busiest_first);
	return count;
}

/* Returns the lines below the title. */
static int print_parts(const struct meter *meter, int rows, FILE *out)
{
	static struct busy_part parts[PHI_MAX_CPUS];
	int count = order_parts(meter, parts), columns = 0;
	const struct phi_measurement *runs[MAX_COLUMNS];
	const struct phi_metric *metrics[MAX_COLUMNS];
	char align[MAX_COLUMNS + 2] = "r";
	struct table table = { .align = align };

	if (!count)
		return 0;
	table_text(&table, split_names[meter->scope.split]);
	for (size_t i = 0; i < ARRAY_SIZE(part_metrics) && columns < MAX_COLUMNS; i++) {
		runs[columns] = meter_find(meter, part_metrics[i], &metrics[columns]);
		if (!runs[columns])
			continue;
		table_cell(&table, "%s%s", part_metrics[i], unit_of(metrics[columns]->quantity));
		align[++columns] = 'r';
	}
	count = count < rows ? count : rows;
	for (int i = 0; i < count; i++) {
		table_cell(&table, "%d", parts[i].number);
		for (int column = 0; column < columns; column++)
			add_value(&table, runs[column], metrics[column], parts[i].number);
	}
	fputc('\n', out);
	table_print(&table, out);
	return count;
}

static void show(const struct meter *meter, struct processes *processes)
{
	const char *mode = phi_memory_mode_names[meter->mode];
	int rows = terminal_rows() - FIXED_ROWS;
	char *frame;
	size_t size;
	FILE *out = checked(open_memstream(&frame, &size));

	fprintf(out, "%s, %s%s%s%s, last %.1f s%s\n", phi_host(), machine_processor()->name,
		mode ? ", " : "", mode ?: "", mode ? " mode" : "", meter->runs->seconds,
		terminal_keys() < 0 ? "" : "; q quits");
	rows -= print_totals(meter, out);
	rows -= print_parts(meter, rows > 1 ? rows / 2 : 1, out);
	fputc('\n', out);
	processes_print(processes, meter->runs->seconds, rows > 1 ? rows : 1, out);
	fclose(out);
	terminal_show(frame);
	free(frame);
}

static void open_meter(struct meter *meter)
{
	bool is_card = machine_processor()->chip == PHI_KNC;
	bool has_processes = meter->scope.process_count;

	meter_add_groups(meter, is_card ? "live" : has_processes ? "summary,traffic" : "summary");
	meter->may_count_less = true;
	if (!has_processes)
		meter->scope.split = is_card ? SPLIT_CORE : SPLIT_TILE;
	meter->mode = is_card ? PHI_MEMORY_UNKNOWN : phi_detect_memory_mode(true);
	meter_plan(meter);
	meter_open(meter);
}

/* False if it is time to end. */
static bool wait_for_view(struct meter *meter, uint64_t deadline)
{
	struct child none = { 0 };
	enum wake_reason reason;

	do
		reason = meter_wait(meter, &none, deadline, terminal_keys());
	while (reason == WAKE_INPUT && !terminal_read_quit());
	return reason == WAKE_DEADLINE;
}

int top_main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "interval", required_argument, NULL, 'I' },
		{ "count", required_argument, NULL, 'n' },
		{ "pid", required_argument, NULL, 'p' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	uint64_t interval = 2 * NSEC_PER_SEC, views = UINT64_MAX;
	static struct processes processes;
	static struct meter meter;
	int option;

	while ((option = next_option(argc, argv, "I:n:p:h", options, help)) != -1) {
		if (option == 'I')
			interval = parse_duration("-I", optarg, NSEC_PER_MSEC);
		else if (option == 'p')
			scope_add_processes(&meter.scope, optarg);
		else if (!phi_parse_number(phi_trim(optarg), &views) || !views)
			usage_error("-n cannot be '%s'; give a number of views", optarg);
	}
	if (optind < argc)
		usage_error("top runs no command; 'phipmu stat' does");
	if (interval < MIN_INTERVAL_MS * NSEC_PER_MSEC)
		usage_error("-I must be at least %d ms", MIN_INTERVAL_MS);

	hold_signals();
	open_meter(&meter);
	processes_update(&processes);
	terminal_take();
	for (; views && wait_for_view(&meter, meter.read_at + interval); views--) {
		meter_read(&meter);
		processes_update(&processes);
		show(&meter, &processes);
	}
	return EXIT_SUCCESS;
}
