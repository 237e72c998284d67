// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/formats/perf-data.h"
#include "common/formats/profile-result.h"
#include "common/output.h"
#include "common/temporary.h"
#include "flame.h"
#include "report.h"
#include "symbols.h"
#include "table.h"

const char profile_report_help[] =
"usage: phipmu report RESULT [OPTION]...\n"
"Shows the hotspots in a result of \"phipmu profile\", or in a perf.data.\n"
"\n"
"  --by VIEW        function (the default), module, thread or line\n"
"  --format FORMAT  text (the default), csv, json, or svg for a flame graph\n"
"  --symbols DIR    search below DIR for unstripped files and vmlinux; may repeat\n"
"  --source DIR     where --by line finds source files that have moved; may repeat\n"
"  --limit ROWS     show only the first rows\n"
"  --compare        take two results, and show what changed from the first to the second\n"
"\n"
"  phipmu report --compare run1 run2 --limit 10\n"
"  phipmu report run1 --symbols build\n"
"  phipmu report run1 --symbols build --format svg >flame.svg\n";

enum view { BY_FUNCTION, BY_MODULE, BY_THREAD, BY_LINE };

static const char *const view_names[] = { "function", "module", "thread", "line", NULL };
static const char *const view_titles[][TALLY_NAMES + 1] = {
	[BY_FUNCTION] = { "function", "module" },
	[BY_MODULE] = { "module" },
	[BY_THREAD] = { "command", "pid", "tid" },
	[BY_LINE] = { "line", "function", "module" },
};

struct report {
	enum view view;
	struct sheet sheet;
	bool compares;
	struct words symbol_directories, source_directories;
	struct profile_result result;
	struct recording recording;
	struct hotspots hotspots;
	/* By module, the samples that lie in no known function. */
	struct tally unresolved;
	bool found_a_line;
};

static bool is_directory(const char *path)
{
	struct stat status;

	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

bool profile_is_result(const char *path)
{
	return is_directory(path) || is_perf_data(path);
}

static void parse_options(int argc, char **argv, struct report *report)
{
	static const struct option options[] = {
		{ "by", required_argument, NULL, 'B' },
		{ "format", required_argument, NULL, 'F' },
		{ "symbols", required_argument, NULL, 'Y' },
		{ "source", required_argument, NULL, 'S' },
		{ "limit", required_argument, NULL, 'L' },
		{ "compare", no_argument, NULL, 'C' },
		{ "help", no_argument, NULL, 'h' },
		{}
	};
	int option;

	while ((option = next_option(argc, argv, "h", options, profile_report_help)) != -1) {
		if (option == 'B')
			report->view = parse_choice("--by", phi_trim(optarg), view_names);
		else if (option == 'F')
			report->sheet.format = parse_sheet_format(phi_trim(optarg), true);
		else if (option == 'L')
			report->sheet.limit = parse_limit(optarg);
		else if (option == 'C')
			report->compares = true;
		else if (!is_directory(optarg))
			usage_error("there is no directory '%s'", optarg);
		else if (option == 'Y')
			words_add(&report->symbol_directories, optarg);
		else
			words_add(&report->source_directories, optarg);
	}
	if (argc != optind + 1 + report->compares)
		usage_error(report->compares ? "--compare takes two profiles: before, and after" :
					       "name one result, or two with --compare");
	if (report->compares && (report->view == BY_THREAD || report->sheet.format == SHEET_SVG))
		usage_error("--compare is by function, module or line, as text, csv or json");
	if (report->sheet.format == SHEET_SVG && report->view != BY_FUNCTION)
		usage_error("a flame graph is by function only");
}

static void read_info(struct profile_result *result, const char *directory)
{
	char *path = text_printf("%s/info", directory);
	FILE *info = fopen(path, "re");
	int version;

	if (!info)
		die("%s is not a result of phipmu profile: %s: %m", directory, path);
	if (fscanf(info, PROFILE_MAGIC " %d", &version) != 1)
		die("%s is not a result of phipmu profile", directory);
	if (version != PROFILE_VERSION)
		die("%s has format %d, which needs a newer phipmu", directory, version);
	if (fscanf(info, " machine %ms release %ms", &result->machine, &result->release) != 2)
		die("%s is cut off", path);
	result->directory = directory;
	fclose(info);
	free(path);
}

static void open_result(struct report *report, const char *path)
{
	if (is_directory(path)) {
		read_info(&report->result, path);
		path = text_printf("%s/perf.data", path);
	}
	if (access(path, R_OK))
		die("%s: %m", path);
	if (!report->result.directory && !is_perf_data(path))
		die("%s is not a profile; --by, --symbols and --source are for profiles only", path);
	if (!perf_data_is_whole(path))
		die("%s is cut off, or perf did not finish it", path);
	recording_open(&report->recording, path);
}

/* The first event with one of @names, whatever its modifiers; or the number of events. */
static size_t find_event(const struct words *events, const char *const *names)
{
	for (size_t i = 0; i < events->count; i++) {
		const char *event = events->word[i];
		size_t length;

		if (!strncmp(event, "cpu/", strlen("cpu/")))
			event += strlen("cpu/");
		length = strcspn(event, ":/");
		for (const char *const *name = names; *name; name++) {
			if (strlen(*name) == length && !strncasecmp(event, *name, length))
				return i;
		}
	}
	return events->count;
}

static void plan_table(struct report *report)
{
	const struct words *events = &report->recording.events;
	size_t cycles = find_event(events, WORDS("cycles", "cpu-cycles", "cpu_clk_unhalted", "r2a",
						 "r002a", "raw 0x2a"));
	size_t instructions = find_event(events, WORDS("instructions", "instructions_executed",
						       "r16", "r0016", "raw 0x16"));

	report->hotspots = (struct hotspots){
		.tally.events = events->count,
		.titles = view_titles[report->view],
		.has_ids = report->view == BY_THREAD,
		.events = events,
		.leading_event = cycles < events->count ? cycles : 0,
		.instructions = instructions,
		.has_cpi = cycles < events->count && instructions < events->count,
		.source_directories = report->view == BY_LINE ? &report->source_directories : NULL,
	};
	report->unresolved.events = events->count;
}

static void count_sample(const struct sample *sample, void *context)
{
	struct report *report = context;
	struct tally *tally = &report->hotspots.tally;
	const struct frame *place = sample->frames;
	bool resolved = strcmp(place->function, UNKNOWN);

	if (!resolved)
		tally_add(&report->unresolved, WORDS(place->module), sample);

	if (report->sheet.format == SHEET_SVG) {
		char *stack = flame_fold_stack(sample);

		tally_add(tally, WORDS(stack), sample);
		free(stack);
	} else if (report->view == BY_THREAD) {
		char *pid = text_printf("%d", sample->pid), *tid = text_printf("%d", sample->tid);

		tally_add(tally, WORDS(sample->command, pid, tid), sample);
		free(pid);
		free(tid);
	} else if (report->view == BY_LINE) {
		/* Without symbols, perf asks the host's file of that name for the line. */
		const char *line = resolved && sample->line ? sample->line : UNKNOWN;

		report->found_a_line |= line == sample->line;
		tally_add(tally, WORDS(line, place->function, place->module), sample);
	} else if (report->view == BY_MODULE) {
		tally_add(tally, WORDS(place->module), sample);
	} else {
		tally_add(tally, WORDS(place->function, place->module), sample);
	}
}

static void list_unresolved(const struct tally *unresolved, FILE *out)
{
	struct table table = { .align = "rll" };

	if (!unresolved->rows)
		return;
	fputs("\nUnresolved modules; name a directory with their symbols with --symbols:\n", out);
	for (size_t i = 0; i < unresolved->rows; i++) {
		const struct tally_row *row = unresolved->row[i];
		const char *rejected = symbols_rejected_file(row->name[0]);
		char *module = printable(row->name[0]), *file = printable(rejected ?: "");

		table_cell(&table, "  %" PRIu64 " sample%s", row->samples,
			   row->samples == 1 ? " " : "s");
		table_cell(&table, "%s", module);
		table_cell(&table, "%s%s", file, rejected ? " is another build" : "");
		free(module);
		free(file);
	}
	table_print(&table, out);
}

/* The two must be ordered by the same event. */
static void follow_event(struct report *report, const char *event, const char *path)
{
	const struct words *events = &report->recording.events;
	size_t *leading = &report->hotspots.leading_event;

	for (*leading = 0; strcmp(events->word[*leading], event);) {
		if (++*leading == events->count)
			die("%s has no %s to compare; record both with the same events", path, event);
	}
}

static const char *leading_name(const struct report *report)
{
	return report->hotspots.events->word[report->hotspots.leading_event];
}

static void read_profile(struct report *report, const char *path, const struct report *earlier)
{
	struct hotspots *hotspots = &report->hotspots;
	enum sample_detail detail = report->sheet.format == SHEET_SVG ? SAMPLE_CALLERS :
				    report->view == BY_LINE ? SAMPLE_LINE : SAMPLE_PLACE;
	const char *root;

	open_result(report, path);
	plan_table(report);
	if (earlier)
		follow_event(report, leading_name(earlier), path);

	root = temporary_directory(SCRATCH_PREFIX);
	symbols_resolve(&report->recording, &report->result, &report->symbol_directories, detail, root);
	recording_read(&report->recording, detail, count_sample, report);
	/* Before any output, since a reader such as head ends us with SIGPIPE. */
	temporary_directory_remove(root);

	tally_average_copies(&hotspots->tally, report->recording.copies);
	if (!tally_total(&hotspots->tally, hotspots->leading_event))
		die("there are no samples of %s; record a longer run, or with a smaller -c",
		    leading_name(report));
	if (detail == SAMPLE_LINE && !report->found_a_line)
		notice("no sample has a line; that needs addr2line, and files built with -g");
	tally_sort(&hotspots->tally, hotspots->leading_event);
	tally_sort(&report->unresolved, hotspots->leading_event);
}

int profile_report_main(int argc, char **argv)
{
	static struct report report, before;

	parse_options(argc, argv, &report);
	before = report;
	if (report.compares) {
		read_profile(&before, argv[optind++], NULL);
		list_unresolved(&before.unresolved, stderr);
	}
	read_profile(&report, argv[optind], report.compares ? &before : NULL);

	if (report.compares)
		hotspots_compare(&before.hotspots, &report.hotspots, &report.sheet);
	else if (report.sheet.format == SHEET_SVG)
		flame_draw(&report.hotspots.tally, report.hotspots.leading_event, leading_name(&report));
	else
		hotspots_print(&report.hotspots, &report.sheet);
	list_unresolved(&report.unresolved, report.sheet.format == SHEET_TEXT ? stdout : stderr);
	return EXIT_SUCCESS;
}
