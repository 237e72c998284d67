// SPDX-License-Identifier: GPL-2.0
/* phipmu stat: measure groups of events, once or at intervals. */
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/machine.h"
#include "common/output.h"
#include "common/output-file.h"
#include "common/words.h"
#include "print.h"

#define MIN_INTERVAL_MS		10
#define MAX_TYPED_EVENTS	64

static const char help[] =
	"usage: phipmu stat [-g GROUP|-e EVENT]... [OPTION...] [-- COMMAND [ARGUMENT...]]\n"
	"Measures while COMMAND runs, or until Ctrl-C.\n"
	"\n"
	"  -g, --group GROUPS   names from 'phipmu list --groups', or files, ours or LIKWID's;\n"
	"                       the default is summary\n"
	"  -e, --event EVENTS   count these instead, box by box; {A,B} always together\n"
	"  -I, --interval MS    report every MS milliseconds; 2s works too\n"
	"  -a, --all-cpus       count core events on every CPU, not only in COMMAND\n"
	"  -C, --cpus LIST      or on these CPUs, such as 0-3,8\n"
	"  -p, --pid PIDS       or in these processes, until they end\n"
	"  --per PART           a row for each cpu, core, tile or node\n"
	"  -f, --format FORMAT  table, csv, json or prometheus. The last three have standard\n"
	"                       output to themselves: COMMAND's goes to standard error\n"
	"  -o, --output FILE    write there; %r is the rank, %h the host, %p our process ID\n"
	"  --memory-mode MODE   flat, cache or hybrid, instead of detecting it\n"
	"  -n, --dry-run        show the events and formulas, and count nothing\n"
	"\n"
	"Examples:\n"
	"  phipmu stat -- ./stream\n"
	"  phipmu stat -g topdown,mem --per tile -- ./stream\n"
	"  phipmu stat -g cha -I 1000 --format csv\n"
	"  phipmu stat -e UNC_E_RPQ_INSERTS -- sleep 1\n"
	"  phipmu stat -g mem -I 15s -f prometheus -o /var/lib/node_exporter/phipmu.prom\n";

enum stat_format { STAT_TABLE, STAT_CSV, STAT_JSON, STAT_PROMETHEUS };

struct settings {
	struct words groups;
	const char *path;
	struct phi_list events;
	uint64_t interval;
	enum stat_format format;
	bool all_cpus, dry_run;
	char **command;
};

static void parse_arguments(int argc, char **argv, struct settings *settings, struct meter *meter)
{
	static const char *const formats[] = { "table", "csv", "json", "prometheus", NULL };
	static const struct option options[] = {
		{ "group", required_argument, NULL, 'g' },
		{ "event", required_argument, NULL, 'e' },
		{ "interval", required_argument, NULL, 'I' },
		{ "all-cpus", no_argument, NULL, 'a' },
		{ "cpus", required_argument, NULL, 'C' },
		{ "pid", required_argument, NULL, 'p' },
		{ "per", required_argument, NULL, 's' },
		{ "format", required_argument, NULL, 'f' },
		{ "json", no_argument, NULL, 'j' },
		{ "output", required_argument, NULL, 'o' },
		{ "memory-mode", required_argument, NULL, 'm' },
		{ "dry-run", no_argument, NULL, 'n' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	int option;

	meter->mode = PHI_MEMORY_UNKNOWN;
	while ((option = next_option(argc, argv, "+g:e:I:aC:p:f:o:nh", options, help)) != -1) {
		switch (option) {
		case 'g':
			words_add(&settings->groups, optarg);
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
		case 'C':
			scope_add_cpus(&meter->scope, optarg);
			break;
		case 'p':
			scope_add_processes(&meter->scope, optarg);
			break;
		case 's':
			meter->scope.split = SPLIT_CPU + parse_choice("--per", optarg, split_names + SPLIT_CPU);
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
			meter->mode = parse_choice("--memory-mode", optarg, phi_memory_mode_names);
			break;
		case 'n':
			settings->dry_run = true;
			break;
		}
	}
	if (settings->groups.count && settings->events.size)
		usage_error("give either -g GROUP or -e EVENT");
	if (settings->all_cpus && meter->scope.process_count)
		usage_error("give either -a or -p");
	if (settings->events.size > MAX_TYPED_EVENTS)
		usage_error("-e takes at most %d events", MAX_TYPED_EVENTS);
	settings->command = optind < argc ? argv + optind : NULL;
}

static void choose_groups(const struct settings *settings, struct meter *meter)
{
	enum phi_chip chip = machine_processor()->chip;

	if (meter->scope.split == SPLIT_TILE && chip != PHI_KNL)
		usage_error("%s has no tiles; try --per core", phi_chip_name(chip));
	if (settings->events.size) {
		if (phi_group_of_list(chip, &settings->events, &meter->groups.at[meter->groups.size++]))
			usage_error("%s", phipmu_error());
	} else if (!settings->groups.count) {
		meter_add_groups(meter, "summary");
	}
	for (size_t i = 0; i < settings->groups.count; i++)
		meter_add_groups(meter, settings->groups.word[i]);
}

static void prepare_output(struct output_file *output, const char *pattern, struct reading *reading)
{
	reading->rank = phi_rank();
	reading->keeps_ranks_apart = pattern && phi_pattern_has(pattern, "rp");
	output_prepare(output, pattern ? checked(phi_expand_pattern(pattern)) : NULL);
	if (output->is_plain && !phi_rank_leads_node() && !reading->keeps_ranks_apart)
		notice("warning: the ranks of this node write the same file; put %%r in its name");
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

static void measure(const struct settings *settings, struct meter *meter, struct child *child,
		    struct output_file *output, struct reading *reading)
{
	uint64_t start = meter->read_at, step = settings->interval;

	child_release(child);
	for (reading->is_first = true; !reading->is_last; reading->is_first = false) {
		/* Intervals keep to the start's rhythm, and those that were missed are skipped. */
		uint64_t deadline = step ? meter->read_at + step - (meter->read_at - start) % step : 0;

		reading->is_last = meter_wait(meter, child, deadline, -1) != WAKE_DEADLINE;
		meter_read(meter);
		reading_update(reading);
		report(settings, output, reading);
	}
}

int stat_main(int argc, char **argv)
{
	static struct settings settings;
	static struct output_file output;
	static struct meter meter;
	static struct reading reading = { .meter = &meter };
	struct child child = { 0 };

	parse_arguments(argc, argv, &settings, &meter);
	choose_groups(&settings, &meter);
	if (!settings.dry_run) {
		prepare_output(&output, settings.path, &reading);
		hold_signals();
		/* Before any counter opens, so that the command keeps the limit of open files. */
		if (settings.command)
			child_prepare(&child, settings.command,
				      output.is_stdout && settings.format != STAT_TABLE);
	}
	if (settings.command && !settings.all_cpus && !meter.scope.has_cpu_list &&
	    !meter.scope.process_count)
		scope_set_command(&meter.scope, child.pid);
	if (!phi_groups_depend_on_mode(&meter.groups))
		meter.mode = PHI_MEMORY_UNKNOWN;
	else if (meter.mode == PHI_MEMORY_UNKNOWN)
		meter.mode = phi_detect_memory_mode(!settings.dry_run && phi_rank_leads_node());
	meter_plan(&meter);
	if (settings.dry_run) {
		print_plan(&meter);
		return EXIT_SUCCESS;
	}
	meter_open(&meter);
	measure(&settings, &meter, &child, &output, &reading);
	return child_finish(&child);
}
