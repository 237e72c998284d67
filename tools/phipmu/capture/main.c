// SPDX-License-Identifier: GPL-2.0
/* phipmu capture: turns a request into pollers, runs them, and writes the file. */
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>
#include <x86intrin.h>

#include "common/child.h"
#include "common/cli.h"
#include "common/machine.h"
#include "common/output-file.h"
#include "placement.h"
#include "poller.h"

/* For the threads to reach their CPUs, so that all start together. */
#define START_MARGIN_MS		2
#define START_MARGIN_THREADS_PER_MS 4
#define CHECK_EVERY_NS		(20 * NSEC_PER_MSEC)

static const char help[] =
	"usage: phipmu capture -e EVENT... --period TIME --duration TIME -o FILE\n"
	"                      [OPTION...] [-- COMMAND...]\n"
	"Polls uncore counters far faster than perf can, for 'phipmu report'. Needs root.\n\n"
	"  -e, --event EVENT    an uncore event; without a box's number, on every box\n"
	"      --period TIME    between two readings: 10ns to 10ms. A wish, not a promise\n"
	"      --duration TIME  up to 10s, and up to 1 GiB of records\n"
	"  -o, --output FILE\n"
	"      --boxes LIST     only these boxes, such as 0-3,8\n"
	"      --cpus LIST      share the boxes out among these CPUs\n"
	"                       (default: the last one, whose core COMMAND keeps off)\n"
	"      --delay TIME     let COMMAND run for this long first\n\n"
	"Examples:\n"
	"  phipmu capture -e uncore_cha/event=0x11,umask=0x1/ --period 1us --duration 10ms \\\n"
	"                 --cpus 30-67 --delay 2s -o stream.capture -- ./stream\n"
	"  phipmu report --format svg stream.capture >stream.svg\n";

enum { PERIOD = 256, DURATION, BOXES, CPUS, DELAY };

static const struct option options[] = {
	{ "event", required_argument, NULL, 'e' },
	{ "output", required_argument, NULL, 'o' },
	{ "period", required_argument, NULL, PERIOD },
	{ "duration", required_argument, NULL, DURATION },
	{ "boxes", required_argument, NULL, BOXES },
	{ "cpus", required_argument, NULL, CPUS },
	{ "delay", required_argument, NULL, DELAY },
	{ "help", no_argument, NULL, 'h' },
	{ 0 }
};

struct request {
	struct phi_list events;
	int boxes[PHI_MAX_CPUS], nr_boxes;
	int cpus[PHI_MAX_CPUS], nr_cpus;
	uint64_t delay_ns;
	const char *output;
	char **command;

	/* An entry in all three for each event on each box. */
	struct column columns[PHI_CAPTURE_MAX_EVENTS];
	struct phi_capture_event counters[PHI_CAPTURE_MAX_EVENTS];
	unsigned int usable_counters[PHI_CAPTURE_MAX_EVENTS];
	size_t nr_columns;
};

static bool among(int number, const int *list, int count)
{
	while (count--) {
		if (list[count] == number)
			return true;
	}
	return false;
}

static int parse_list(const char *option, const char *text, int *list)
{
	int count = phi_parse_cpu_list(text, list);

	if (count < 0)
		usage_error("%s cannot be '%s'; give a list such as 0-3,8", option, text);
	for (int i = 0; i < count; i++) {
		if (among(list[i], list, i))
			usage_error("%s names %d twice", option, list[i]);
	}
	return count;
}

static void add_events(struct request *request, const char *list)
{
	if (phi_list_add(&request->events, list))
		usage_error("%s", phipmu_error());
}

static void parse_options(int argc, char **argv, struct request *request, struct capture *capture)
{
	for (int option; (option = next_option(argc, argv, "+e:o:h", options, help)) != -1;) {
		if (option == 'e')
			add_events(request, optarg);
		else if (option == 'o')
			request->output = optarg;
		else if (option == PERIOD)
			capture->period_ns = parse_duration("--period", optarg, 0);
		else if (option == DURATION)
			capture->duration_ns = parse_duration("--duration", optarg, 0);
		else if (option == DELAY)
			request->delay_ns = parse_duration("--delay", optarg, 0);
		else if (option == BOXES)
			request->nr_boxes = parse_list("--boxes", optarg, request->boxes);
		else if (option == CPUS)
			request->nr_cpus = parse_list("--cpus", optarg, request->cpus);
	}
	request->command = argv[optind] ? &argv[optind] : NULL;

	if (!request->events.size || !capture->period_ns || !capture->duration_ns ||
	    !request->output || !*request->output)
		usage_error("-e, --period, --duration and -o are all needed");
	if (capture->period_ns < PHI_CAPTURE_MIN_PERIOD_NS ||
	    capture->period_ns > PHI_CAPTURE_MAX_PERIOD_NS)
		usage_error("--period must be from 10ns to 10ms; for longer ones use 'phipmu stat -I'");
	if (capture->duration_ns < capture->period_ns ||
	    capture->duration_ns > PHI_CAPTURE_MAX_DURATION_NS)
		usage_error("--duration must be from one period to 10s");
}

static void add_column(struct request *request, const struct phi_event *event,
		       const struct phi_box *box)
{
	struct phi_event on_any_box = *event;
	char text[PHI_MAX_EVENT_TEXT];

	if (request->nr_columns == PHI_CAPTURE_MAX_EVENTS)
		usage_error("a capture takes %d counters at most", PHI_CAPTURE_MAX_EVENTS);
	on_any_box.box = PHI_ALL_BOXES;
	phi_perf_string(&on_any_box, text);
	request->columns[request->nr_columns] = (struct column) {
		.pmu = text_printf("%s", box->name), .event = text_printf("%s", text),
	};
	request->usable_counters[request->nr_columns] = phi_event_counters(event);
	request->counters[request->nr_columns++] = (struct phi_capture_event) {
		.type = box->type, .config = event->config[0], .config1 = event->config[1],
	};
}

/* A box that was named must exist. Otherwise an absent one is left out. */
static void add_columns_of(struct request *request, const struct phi_event *event)
{
	struct phi_box boxes[PHI_MAX_BOXES];
	int count = machine_boxes(event, boxes);

	for (int i = 0; i < count; i++)
		add_column(request, event, &boxes[i]);
}

static void add_columns(struct request *request, const struct phi_list_entry *entry)
{
	size_t first = request->nr_columns;
	const char *text = entry->typed;
	struct phi_event event;

	if (phi_event_parse(PHI_KNL, text, &event) || phi_event_check(&event))
		usage_error("%s", phipmu_error());
	if (!event.unit->boxes)
		usage_error("%s is a core event; 'perf record' samples those", text);
	if (phi_watches_counter_0(&event))
		usage_error("%s needs a group, which a capture cannot have; use 'phipmu stat'", text);
	if (event.box != PHI_ALL_BOXES && request->nr_boxes)
		usage_error("%s names its box, and so does --boxes", text);
	for (int i = 0; i < request->nr_boxes; i++) {
		if (request->boxes[i] >= (int)event.unit->boxes)
			usage_error("--boxes: %s has boxes 0 to %u", event.unit->pmu,
				    event.unit->boxes - 1);
	}

	if (!request->nr_boxes)
		add_columns_of(request, &event);
	for (event.box = 0; event.box < (int)event.unit->boxes; event.box++) {
		if (among(event.box, request->boxes, request->nr_boxes))
			add_columns_of(request, &event);
	}
	for (size_t i = first; i < request->nr_columns; i++)
		request->columns[i].name = phi_list_label(entry);
}

/* The kernel would say only that the counter is busy, as if someone else had it. */
static void check_counters(const struct request *request, size_t index)
{
	const struct column *column = &request->columns[index];
	unsigned int usable = request->usable_counters[index];
	char names[PHI_MAX_BITS_TEXT];
	int rivals = 0;

	for (size_t i = 0; i < request->nr_columns; i++)
		rivals += request->counters[i].type == request->counters[index].type &&
			  request->usable_counters[i] && !(request->usable_counters[i] & ~usable);
	if (rivals <= __builtin_popcount(usable))
		return;
	phi_name_bits("counter", usable, names, sizeof(names));
	die("%s has no counter free for %s: %d events of this capture can use only %s",
	    column->pmu, column->event, rivals, names);
}

static void choose_cpus(struct request *request)
{
	int online[PHI_MAX_CPUS], nr_online = machine_online_cpus(online);

	if (!request->nr_cpus) {
		request->cpus[request->nr_cpus++] = vacate_a_core();
		return;
	}
	if ((size_t)request->nr_cpus > request->nr_columns)
		request->nr_cpus = request->nr_columns;
	for (int i = 0; i < request->nr_cpus; i++) {
		if (!among(request->cpus[i], online, nr_online))
			usage_error("--cpus: CPU %d is not online", request->cpus[i]);
	}
	vacate_cpus(request->cpus, request->nr_cpus);
}

static void share_out(struct request *request, struct capture *capture)
{
	uint64_t bytes = (capture->duration_ns / capture->period_ns + 1) *
			 (request->nr_cpus + request->nr_columns) * sizeof(uint64_t);

	if (bytes > PHI_CAPTURE_MAX_BYTES)
		usage_error("the records could take %llu MiB, and the limit is %llu; shorten --duration",
			    (bytes >> 20) + 1ULL, PHI_CAPTURE_MAX_BYTES >> 20);

	capture->nr_streams = request->nr_cpus;
	capture->streams = allocate(capture->nr_streams, sizeof(*capture->streams));
	for (size_t i = 0; i < capture->nr_streams; i++) {
		size_t first = request->nr_columns * i / capture->nr_streams;
		size_t next = request->nr_columns * (i + 1) / capture->nr_streams;

		capture->streams[i] = (struct stream) {
			.cpu = request->cpus[i],
			.columns = &request->columns[first],
			.nr_columns = next - first,
		};
	}
}

/* False if a signal came. The command's end does not end a capture. */
static bool sleep_until(struct child *child, uint64_t deadline)
{
	static struct child nobody;
	enum wake_reason reason = child_wait(child, deadline);

	if (reason == WAKE_ENDED)
		reason = child_wait(&nobody, deadline);
	return reason != WAKE_SIGNAL;
}

static void poll_all(struct capture *capture, struct poller *pollers, struct child *child)
{
	bool interrupted = false;
	size_t ended = 0;

	capture->start_tsc = __rdtsc() + capture->tsc_khz *
			     (START_MARGIN_MS + capture->nr_streams / START_MARGIN_THREADS_PER_MS);
	for (size_t i = 0; i < capture->nr_streams; i++)
		poller_start(&pollers[i]);

	while (ended < capture->nr_streams) {
		interrupted |= !sleep_until(child, monotonic_ns() + CHECK_EVERY_NS);
		ended = 0;
		for (size_t i = 0; i < capture->nr_streams; i++)
			ended += poller_ended(&pollers[i], interrupted);
	}
}

static void save(struct capture *capture, struct poller *pollers, struct output_file *output)
{
	static struct utsname system;
	static char date[32];
	time_t now = time(NULL);
	struct writer writer;

	uname(&system);
	strftime(date, sizeof(date), "%FT%TZ", gmtime(&now));
	capture->host = system.nodename;
	capture->kernel = system.release;
	capture->date = date;

	writer_start(&writer, capture, output_begin(output));
	for (size_t i = 0; i < capture->nr_streams; i++)
		poller_save(&pollers[i], &writer);
	writer_finish(&writer);
	output_commit(output);
	output_close(output);
}

int capture_main(int argc, char **argv)
{
	static struct poller pollers[PHI_CAPTURE_MAX_EVENTS];
	static struct request request;
	static struct capture capture;
	static struct output_file output;
	struct child child = { 0 };
	bool failed = false;

	parse_options(argc, argv, &request, &capture);
	for (int i = 0; i < request.events.size; i++)
		add_columns(&request, &request.events.entries[i]);
	for (size_t i = 0; i < request.nr_columns; i++)
		check_counters(&request, i);
	choose_cpus(&request);
	share_out(&request, &capture);
	output_prepare(&output, request.output);
	for_each_stream(stream, &capture) {
		struct poller *poller = &pollers[stream - capture.streams];

		*poller = (struct poller) { .capture = &capture, .stream = stream };
		poller_prepare(poller, &request.counters[stream->columns - request.columns]);
	}

	hold_signals();
	if (request.command)
		child_prepare(&child, request.command, output.is_stdout);
	child_release(&child);
	if (request.delay_ns && !sleep_until(&child, monotonic_ns() + request.delay_ns))
		die("interrupted before the capture began");
	poll_all(&capture, pollers, &child);
	save(&capture, pollers, &output);

	for_each_stream(stream, &capture) {
		if (!pollers[stream - capture.streams].failed)
			continue;
		notice("CPU %d: %s; its %llu records are in %s", stream->cpu, stream->ended,
		       (unsigned long long)stream->nr_records, request.output);
		failed = true;
	}
	return child_finish(&child) ?: failed;
}
