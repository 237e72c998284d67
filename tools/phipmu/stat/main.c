// SPDX-License-Identifier: GPL-2.0
/* phipmu stat: measure a group of events, once or at intervals. */
#include <stdlib.h>
#include <string.h>

#include "common/child.h"
#include "common/cli.h"
#include "common/machine.h"
#include "common/output.h"
#include "common/output-file.h"
#include "memory-mode.h"
#include "meter.h"
#include "print.h"
#include "typed-events.h"

#define MIN_INTERVAL_MS 10
/* For where the kernel does not tell of a CPU that comes online. */
#define LOOK_AT_CPUS_NS NSEC_PER_SEC

static const char help[] =
	"usage: phipmu stat -g GROUP|-e EVENT... [OPTION...] [-- COMMAND [ARGUMENT...]]\n"
	"Measures while COMMAND runs, or until Ctrl-C.\n"
	"\n"
	"  -g, --group GROUP    Knights Landing: mem, offcore, cha\n"
	"                       Knights Corner:  mem, cpi, vector, cache\n"
	"  -e, --event EVENTS   count these instead, box by box; {A,B} always together\n"
	"  -I, --interval MS    report every MS milliseconds; 2s works too\n"
	"  -a, --all-cpus       count core events on every CPU, not only in COMMAND\n"
	"  -f, --format FORMAT  table, csv, json or prometheus. The last three have standard\n"
	"                       output to themselves: COMMAND's goes to standard error\n"
	"  -o, --output FILE    write there, not to standard output\n"
	"  --memory-mode MODE   flat, cache or hybrid, instead of detecting it\n"
	"  -n, --dry-run        show the events and formulas, and count nothing\n"
	"\n"
	"Examples:\n"
	"  phipmu stat -g mem -- ./stream\n"
	"  phipmu stat -g cha -I 1000 --format csv\n"
	"  phipmu stat -e UNC_E_RPQ_INSERTS -- sleep 1\n"
	"  phipmu stat -g mem -I 15s -f prometheus -o /var/lib/node_exporter/phipmu.prom\n";

enum stat_format { STAT_TABLE, STAT_CSV, STAT_JSON, STAT_PROMETHEUS };

struct settings {
	const char *group_name, *path;
	struct phi_list events;
	uint64_t interval;
	enum stat_format format;
	enum phi_memory_mode mode;
	bool all_cpus, dry_run;
	char **command;
};

static void parse_arguments(int argc, char **argv, struct settings *settings)
{
	static const char *const formats[] = { "table", "csv", "json", "prometheus", NULL };
	static const struct option options[] = {
		{ "group", required_argument, NULL, 'g' },
		{ "event", required_argument, NULL, 'e' },
		{ "interval", required_argument, NULL, 'I' },
		{ "all-cpus", no_argument, NULL, 'a' },
		{ "format", required_argument, NULL, 'f' },
		{ "json", no_argument, NULL, 'j' },
		{ "output", required_argument, NULL, 'o' },
		{ "memory-mode", required_argument, NULL, 'm' },
		{ "dry-run", no_argument, NULL, 'n' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	int option;

	settings->mode = PHI_MEMORY_UNKNOWN;
	while ((option = next_option(argc, argv, "+g:e:I:af:o:nh", options, help)) != -1) {
		switch (option) {
		case 'g':
			if (settings->group_name)
				usage_error("give one group at a time");
			settings->group_name = phi_trim(optarg);
			break;
		case 'e':
			if (phi_list_add(&settings->events, optarg))
				usage_error("%s", phipmu_error());
			break;
		case 'I':
			settings->interval = parse_duration("-I", optarg, NSEC_PER_MSEC);
			if (settings->interval < MIN_INTERVAL_MS * NSEC_PER_MSEC)
				usage_error("-I must be at least %d ms", MIN_INTERVAL_MS);
			break;
		case 'a':
			settings->all_cpus = true;
			break;
		case 'f':
			settings->format = parse_choice("--format", optarg, formats);
			break;
		case 'j':
			settings->format = STAT_JSON;
			break;
		case 'o':
			settings->path = optarg;
			break;
		case 'm':
			settings->mode = parse_choice("--memory-mode", optarg, phi_memory_mode_names);
			break;
		case 'n':
			settings->dry_run = true;
			break;
		}
	}
	if (!settings->group_name == !settings->events.size)
		usage_error("give either -g GROUP or -e EVENT");
	settings->command = optind < argc ? argv + optind : NULL;
}

static const struct phi_group *choose_group(const struct settings *settings)
{
	enum phi_chip chip = machine_processor()->chip;
	char known[128] = "";

	if (!settings->group_name)
		return group_of_typed_events(&settings->events, chip);
	if (!chip)
		die("this CPU is not a Xeon Phi; see 'phipmu doctor'");
	for (const struct phi_group *const *group = phi_groups; *group; group++) {
		if ((*group)->chip != chip)
			continue;
		if (!strcasecmp((*group)->name, settings->group_name))
			return *group;
		phi_append(known, sizeof(known), "%s%s", *known ? ", " : "", (*group)->name);
	}
	usage_error("%s has no group '%s'; choose from %s", phi_chip_name(chip),
		    settings->group_name, known);
}

static enum phi_memory_mode choose_mode(const struct settings *settings,
					const struct phi_group *group)
{
	for (const struct phi_metric *metric = group->metrics; metric->name; metric++) {
		if (metric->modes)
			return settings->mode != PHI_MEMORY_UNKNOWN ?
			       settings->mode : detect_memory_mode(!settings->dry_run);
	}
	return PHI_MEMORY_UNKNOWN;
}

static void print_formula(const struct phi_metric *metric)
{
	printf("  %s = %s(%s", metric->name, metric->quantity == QUANTITY_BYTES ? "64 * " : "",
	       metric->sum);
	if (metric->less)
		printf(" - min(%s, %s)", metric->less, metric->less_limit);
	if (metric->per)
		printf(") / (%s%s", metric->per, metric->per_total ? " of all boxes" : "");
	puts(")");
}

static void print_plan(const struct meter *meter, size_t counters)
{
	struct table table = { .align = "lllr" };

	printf("%s: %s\n", meter->run.group->name, meter->run.group->meaning);
	if (meter->run.mode != PHI_MEMORY_UNKNOWN)
		printf("memory mode: %s\n", phi_memory_mode_names[meter->run.mode]);
	printf("%zu counters:\n", counters);
	for (size_t i = 0; i < meter->run.size; i++) {
		char perf[PHI_MAX_EVENT_TEXT];

		phi_perf_string(&meter->events[i].event, perf);
		table_cell(&table, "%s", "");
		table_cell(&table, "%s", meter->events[i].definition->id);
		table_cell(&table, "%s", perf);
		table_cell(&table, "%zu", meter->events[i].size);
	}
	table_print(&table, stdout);
	puts("metrics:");
	for (const struct phi_metric *metric = meter->run.group->metrics; metric->name; metric++) {
		if (phi_in_mode(metric->modes, meter->run.mode))
			print_formula(metric);
	}
}

static void report(const struct settings *settings, struct output_file *output,
		   const struct reading *reading)
{
	static void (*const printers[])(FILE *, const struct reading *) = {
		[STAT_TABLE] = print_table, [STAT_CSV] = print_csv, [STAT_JSON] = print_json,
		[STAT_PROMETHEUS] = print_prometheus,
	};

	printers[settings->format](output_begin(output), reading);
	output_commit(output);
	/* A Prometheus file holds only the last interval. */
	if (settings->format == STAT_PROMETHEUS || reading->is_last)
		output_close(output);
}

/* As child_wait(), but meanwhile CPUs that come online get their counters. */
static enum wake_reason wait_following_cpus(struct meter *meter, struct child *child,
					    uint64_t deadline)
{
	if (!meter->follows_cpus)
		return child_wait(child, deadline);
	for (;;) {
		uint64_t look = monotonic_ns() + LOOK_AT_CPUS_NS;
		enum wake_reason reason = child_wait_or_input(child,
			deadline && deadline < look ? deadline : look, meter->hotplug.fd);

		if (reason == WAKE_ENDED || reason == WAKE_SIGNAL)
			return reason;
		if (deadline && monotonic_ns() >= deadline)
			return WAKE_DEADLINE;
		meter_follow_cpus(meter);
	}
}

static void measure(const struct settings *settings, struct meter *meter, struct child *child,
		    struct output_file *output)
{
	static struct reading reading;
	uint64_t start, last;

	reading.meter = meter;
	reading.is_first = true;
	start = monotonic_ns();
	last = start;
	meter_read(meter);
	child_release(child);
	do {
		uint64_t step = settings->interval, now;
		/* Intervals keep to the start's rhythm, and those that were missed are skipped. */
		uint64_t deadline = step ? last + step - (last - start) % step : 0;

		reading.is_last = wait_following_cpus(meter, child, deadline) != WAKE_DEADLINE;
		now = monotonic_ns();
		meter_read(meter);
		reading.size = phi_evaluate(&meter->run, reading.results);
		reading.time = (double)(now - start) / NSEC_PER_SEC;
		reading.seconds = (double)(now - last) / NSEC_PER_SEC;
		report(settings, output, &reading);
		reading.is_first = false;
		last = now;
	} while (!reading.is_last);
}

int stat_main(int argc, char **argv)
{
	static struct settings settings;
	static struct output_file output;
	static struct meter meter;
	struct child child = { 0 };
	size_t counters;

	parse_arguments(argc, argv, &settings);
	meter.run.group = choose_group(&settings);
	meter.typed = settings.group_name ? NULL : &settings.events;
	meter.whole_machine = settings.all_cpus || !settings.command;
	if (!settings.dry_run) {
		output_prepare(&output, settings.path);
		hold_signals();
		/* Before any counter opens, so that the command keeps the limit of open files. */
		if (settings.command)
			child_prepare(&child, settings.command,
				      output.is_stdout && settings.format != STAT_TABLE);
	}
	meter.run.mode = choose_mode(&settings, meter.run.group);
	counters = meter_plan(&meter);
	if (settings.dry_run) {
		print_plan(&meter, counters);
		return EXIT_SUCCESS;
	}
	meter.pid = child.pid;
	meter_open(&meter);
	measure(&settings, &meter, &child, &output);
	return child_finish(&child);
}
