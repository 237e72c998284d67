// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "report.h"
#include "trace.h"

/* Above Linux's own, since a viewer takes a thread with a process's ID for its main one. */
#define FIRST_PID (1 << 23)

const char trace_report_help[] =
	"usage: phipmu report --format perfetto FILE...\n"
	"Makes a trace for ui.perfetto.dev from captures, with a counter track for each box,\n"
	"and from the calls of regions that a program wrote to $PHIPMU_TIMELINE.\n"
	"\n"
	"  phipmu report --format perfetto run.capture run.timeline >trace.json\n";

static void open_source(struct source *source)
{
	if (!is_capture(source->path)) {
		timeline_open(source);
		return;
	}
	capture_open(&source->capture, source->path);
	source->host = source->capture.host;
	source->start_tsc = source->capture.start_tsc;
	source->tsc_khz = source->capture.tsc_khz;
}

/* A capture has the kernel's rate of the counter, which is better than a program's. */
static void align_sources(struct source *sources, int count)
{
	for (struct source *source = sources; source < sources + count; source++) {
		source->origin_tsc = source->start_tsc;
		for (const struct source *other = sources; other < sources + count; other++) {
			if (strcmp(source->host, other->host))
				continue;
			if (other->start_tsc < source->origin_tsc)
				source->origin_tsc = other->start_tsc;
			if (other->capture.streams)
				source->tsc_khz = other->tsc_khz;
		}
	}
}

/* The shortest calls give way, but never all. */
static int least_class_of(const struct source *sources, int count)
{
	uint64_t calls[LENGTH_CLASSES] = { 0 }, kept = 0, dropped = 0;
	int least = LENGTH_CLASSES;

	for (int i = 0; i < count; i++) {
		if (!sources[i].capture.streams)
			timeline_count(&sources[i], calls);
	}
	while (least && (!kept || kept + calls[least - 1] <= MAX_TRACE_EVENTS))
		kept += calls[--least];
	for (int i = 0; i < least; i++)
		dropped += calls[i];
	if (dropped)
		notice("there are too many calls for a viewer: the %llu that took less than %.3g us are left out",
		       (unsigned long long)dropped, ldexp(1e3, least - 1) / sources->tsc_khz);
	return least;
}

int trace_report_main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "format", required_argument, NULL, 'f' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	static struct source *sources;
	int count, captures = 0, least_class;

	while (next_option(argc, argv, "h", options, trace_report_help) != -1)
		parse_choice("--format", optarg, (const char *const[]) { TRACE_FORMAT, NULL });
	count = argc - optind;
	if (!count)
		usage_error("name a capture or a timeline");
	sources = allocate(count, sizeof(*sources));
	for (int i = 0; i < count; i++) {
		sources[i] = (struct source) { .path = argv[optind + i], .pid = FIRST_PID + i };
		open_source(&sources[i]);
		captures += !!sources[i].capture.streams;
	}
	align_sources(sources, count);
	least_class = least_class_of(sources, count);

	fputs("{\"traceEvents\":[", stdout);
	for (const struct source *source = sources; source < sources + count; source++) {
		if (source->capture.streams)
			trace_counters(source, MAX_TRACE_EVENTS / captures);
		else
			timeline_trace(source, least_class);
	}
	puts("\n]}");
	return EXIT_SUCCESS;
}
