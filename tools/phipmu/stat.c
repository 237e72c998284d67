// SPDX-License-Identifier: GPL-2.0
/* phipmu stat: measure a group of events, once or at intervals. */
#include <stdlib.h>
#include <string.h>

#include "child.h"
#include "cli.h"
#include "describe.h"
#include "machine.h"
#include "output.h"
#include "stat-print.h"

#define NSEC_PER_MSEC	1000000
#define MIN_INTERVAL_MS	10

static const char help[] =
	"usage: phipmu stat -g GROUP|-e EVENT... [OPTION...] [-- COMMAND [ARGUMENT...]]\n"
	"Measures while COMMAND runs, or until Ctrl-C.\n"
	"\n"
	"  -g, --group GROUP    Knights Landing: mem, offcore, cha\n"
	"                       Knights Corner:  mem, cpi, vector, cache\n"
	"  -e, --event EVENTS   count these instead, box by box\n"
	"  -I, --interval MS    report every MS milliseconds; 2s works too\n"
	"  -a, --all-cpus       count core events on every CPU, not only in COMMAND\n"
	"  -f, --format FORMAT  table, csv, json or prometheus\n"
	"  -o, --output FILE    write there, not to standard output\n"
	"  --memory-mode MODE   flat, cache or hybrid, instead of detecting it\n"
	"  -n, --dry-run        show the events and formulas, and count nothing\n"
	"\n"
	"Examples:\n"
	"  phipmu stat -g mem -- ./stream\n"
	"  phipmu stat -g cha -I 1000 --format csv\n"
	"  phipmu stat -e UNC_E_RPQ_INSERTS -- sleep 1\n"
	"  phipmu stat -g mem -I 15s -f prometheus -o /var/lib/node_exporter/phipmu.prom\n";

struct settings {
	const char *group_name, *path;
	struct group events;		/* those of -e */
	size_t event_count;
	uint64_t interval;
	enum stat_format format;
	enum memory_mode mode;
	bool all_cpus, dry_run;
	char **command;
};

static void add_events(struct settings *settings, const char *text)
{
	static char ids[MAX_GROUP_EVENTS][8];
	char *list = checked(phi_event_ungroup(text)), *rest = list, *typed;

	while ((typed = phi_event_next(&rest))) {
		size_t n = settings->event_count++;

		if (n == MAX_GROUP_EVENTS)
			usage_error("-e takes at most %d events", MAX_GROUP_EVENTS);
		for (size_t i = 0; i < n; i++) {
			if (!strcmp(settings->events.metrics[i].name, typed))
				usage_error("%s is given twice", typed);
		}
		typed = text_printf("%s", typed);
		sprintf(ids[n], "e%zu", n + 1);
		settings->events.events[n] = (struct group_event) { ids[n], .event = typed };
		settings->events.metrics[n] = (struct metric) {
			typed, "Events", QUANTITY_EVENTS, .sum = ids[n],
		};
	}
	free(list);
}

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

	settings->mode = MEMORY_UNKNOWN;
	while ((option = next_option(argc, argv, "+g:e:I:af:o:nh", options, help)) != -1) {
		switch (option) {
		case 'g':
			if (settings->group_name)
				usage_error("give one group at a time");
			settings->group_name = phi_trim(optarg);
			break;
		case 'e':
			add_events(settings, optarg);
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
			settings->mode = parse_choice("--memory-mode", optarg, memory_mode_names);
			break;
		case 'n':
			settings->dry_run = true;
			break;
		}
	}
	if (!settings->group_name == !settings->event_count)
		usage_error("give either -g GROUP or -e EVENT");
	settings->command = optind < argc ? argv + optind : NULL;
}

static const struct group *choose_group(struct settings *settings)
{
	enum phi_chip chip = machine_cpu()->chip;
	char known[128] = "";

	if (!settings->group_name) {
		settings->events.name = EVENTS_GROUP;
		settings->events.meaning = "the events of -e";
		settings->events.chip = chip;
		return &settings->events;
	}
	if (!chip)
		die("this CPU is not a Xeon Phi; see 'phipmu doctor'");
	for (const struct group *const *group = groups; *group; group++) {
		if ((*group)->chip != chip)
			continue;
		if (!strcasecmp((*group)->name, settings->group_name))
			return *group;
		phi_append(known, sizeof(known), "%s%s", *known ? ", " : "", (*group)->name);
	}
	usage_error("%s has no group '%s'; choose from %s", phi_chip_name(chip),
		    settings->group_name, known);
}

static enum memory_mode choose_mode(const struct settings *settings, const struct group *group)
{
	for (const struct metric *metric = group->metrics; metric->name; metric++) {
		if (metric->modes)
			return settings->mode != MEMORY_UNKNOWN ?
			       settings->mode : detect_memory_mode(!settings->dry_run);
	}
	return MEMORY_UNKNOWN;
}

static void print_formula(const struct metric *metric)
{
	printf("  %s = %s(%s", metric->name, metric->quantity == QUANTITY_BYTES ? "64 * " : "",
	       metric->sum);
	if (metric->less)
		printf(" - %s", metric->less);
	if (metric->per)
		printf(") / (%s%s", metric->per, metric->per_total ? " of all boxes" : "");
	puts(")");
}

static void print_plan(const struct meter *meter, size_t counters)
{
	struct table table = { .align = "lllr" };

	printf("%s: %s\n", meter->group->name, meter->group->meaning);
	if (meter->mode != MEMORY_UNKNOWN)
		printf("memory mode: %s\n", memory_mode_names[meter->mode]);
	printf("%zu counters:\n", counters);
	for (size_t i = 0; i < meter->size; i++) {
		char perf[PHI_MAX_EVENT_TEXT];

		perf_string(&meter->events[i].event, perf);
		table_cell(&table, "%s", "");
		table_cell(&table, "%s", meter->events[i].definition->id);
		table_cell(&table, "%s", perf);
		table_cell(&table, "%zu", meter->events[i].size);
	}
	table_print(&table, stdout);
	puts("metrics:");
	for (const struct metric *metric = meter->group->metrics; metric->name; metric++) {
		if (meter_in_mode(meter, metric->modes))
			print_formula(metric);
	}
}

/* NULL for a Prometheus file, which is replaced at each interval and so never seen half-written. */
static FILE *open_output(const struct settings *settings)
{
	struct replacement trial;
	FILE *out;

	if (!settings->path)
		return stdout;
	if (settings->format == STAT_PROMETHEUS) {
		replacement_open(&trial, settings->path);
		replacement_discard(&trial);
		return NULL;
	}
	out = fopen(settings->path, "we");
	if (!out)
		die("cannot write %s: %m", settings->path);
	return out;
}

static void report(const struct settings *settings, FILE *out, const struct reading *reading)
{
	struct replacement file;

	print_reading(out ?: replacement_open(&file, settings->path), settings->format, reading);
	if (!out)
		replacement_commit(&file);
	else if (fflush(out) || ferror(out))
		die("cannot write %s: %m", settings->path ?: "the output");
}

static void measure(const struct settings *settings, struct meter *meter, struct child *child)
{
	static struct reading reading;
	FILE *out = open_output(settings);
	enum wake_reason reason;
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
		reason = child_wait(child, step ? last + step - (last - start) % step : 0);
		now = monotonic_ns();
		meter_read(meter);
		reading.size = evaluate(meter, reading.results);
		reading.time = (double)(now - start) / NSEC_PER_SEC;
		reading.seconds = (double)(now - last) / NSEC_PER_SEC;
		report(settings, out, &reading);
		reading.is_first = false;
		last = now;
	} while (reason == WAKE_DEADLINE);
}

int stat_main(int argc, char **argv)
{
	static struct settings settings;
	static struct meter meter;
	struct child child = { 0 };
	size_t counters;

	parse_arguments(argc, argv, &settings);
	meter.group = choose_group(&settings);
	meter.whole_machine = settings.all_cpus || !settings.command;
	if (!settings.dry_run) {
		hold_signals();
		/* Before any counter opens, so that the command keeps the limit of open files. */
		if (settings.command)
			child_prepare(&child, settings.command);
	}
	meter.mode = choose_mode(&settings, meter.group);
	counters = meter_plan(&meter);
	if (settings.dry_run) {
		print_plan(&meter, counters);
		return EXIT_SUCCESS;
	}
	meter_open(&meter, child.pid);
	measure(&settings, &meter, &child);
	return child_finish(&child);
}
