// SPDX-License-Identifier: GPL-2.0
/* phipmu capture: turns a request into pollers, runs them, and writes the file. */
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>
#include <x86intrin.h>

#include "capture-poller.h"
#include "child.h"
#include "cli.h"
#include "describe.h"
#include "machine.h"
#include "phipmu.h"

#define NSEC_PER_MSEC		1000000ULL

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
	"      --cpus LIST      share the boxes out among these CPUs (default: the last one)\n"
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
	char *events[PHI_CAPTURE_MAX_EVENTS];
	size_t nr_events;
	int boxes[MAX_CPUS], nr_boxes;
	int cpus[MAX_CPUS], nr_cpus;
	uint64_t delay_ns;
	const char *output;
	char **command;

	/* An entry in both for each event on each box. */
	struct column columns[PHI_CAPTURE_MAX_EVENTS];
	struct phi_capture_event counters[PHI_CAPTURE_MAX_EVENTS];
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
	int count = parse_cpu_list(text, list);

	if (count < 0)
		usage_error("%s cannot be '%s'; give a list such as 0-3,8", option, text);
	for (int i = 0; i < count; i++) {
		if (among(list[i], list, i))
			usage_error("%s names %d twice", option, list[i]);
	}
	return count;
}

static void add_events(struct request *request, char *list)
{
	for (char *text; (text = phi_event_next(&list));) {
		if (request->nr_events == PHI_CAPTURE_MAX_EVENTS)
			usage_error("a capture takes %d counters at most", PHI_CAPTURE_MAX_EVENTS);
		request->events[request->nr_events++] = text;
	}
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

	if (!request->nr_events || !capture->period_ns || !capture->duration_ns ||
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
		       const struct box *box)
{
	struct phi_event on_any_box = *event;
	char text[PHI_MAX_EVENT_TEXT];

	if (request->nr_columns == PHI_CAPTURE_MAX_EVENTS)
		usage_error("a capture takes %d counters at most", PHI_CAPTURE_MAX_EVENTS);
	on_any_box.box = PHI_ALL_BOXES;
	perf_string(&on_any_box, text);
	request->columns[request->nr_columns] = (struct column) {
		.pmu = text_printf("%s", box->name), .event = text_printf("%s", text),
	};
	request->counters[request->nr_columns++] = (struct phi_capture_event) {
		.type = box->type, .config = event->config[0], .config1 = event->config[1],
	};
}

/* A box that was named must exist. Otherwise an absent one is left out. */
static void add_columns(struct request *request, const char *text)
{
	size_t before = request->nr_columns;
	struct phi_event event;
	struct box box;

	if (phi_event_parse(PHI_KNL, text, &event))
		usage_error("%s", phipmu_error());
	if (!event.unit->boxes)
		usage_error("%s is a core event; 'perf record' samples those", text);
	if (event.box != PHI_ALL_BOXES && request->nr_boxes)
		usage_error("%s names its box, and so does --boxes", text);
	for (int i = 0; i < request->nr_boxes; i++) {
		if (request->boxes[i] >= (int)event.unit->boxes)
			usage_error("--boxes: %s has boxes 0 to %u", event.unit->pmu,
				    event.unit->boxes - 1);
	}

	for (int number = 0; number < (int)event.unit->boxes; number++) {
		bool named = event.box == number || among(number, request->boxes, request->nr_boxes);

		if (!named && (event.box != PHI_ALL_BOXES || request->nr_boxes))
			continue;
		if (machine_box(event.unit, number, &box))
			add_column(request, &event, &box);
		else if (named)
			die("this kernel has no PMU %s; 'phipmu doctor' says why", box.name);
	}
	if (request->nr_columns == before)
		die("this kernel has no PMU %s; 'phipmu doctor' says why", event.unit->pmu);
}

static void choose_cpus(struct request *request)
{
	int online[MAX_CPUS], nr_online = machine_online_cpus(online);
	cpu_set_t others;

	if (sched_getaffinity(0, sizeof(others), &others))
		die("cannot tell which CPUs may be used: %m");
	for (int cpu = CPU_SETSIZE - 1; !request->nr_cpus; cpu--) {
		if (CPU_ISSET(cpu, &others))
			request->cpus[request->nr_cpus++] = cpu;
	}
	if ((size_t)request->nr_cpus > request->nr_columns)
		request->nr_cpus = request->nr_columns;

	for (int i = 0; i < request->nr_cpus; i++) {
		if (!among(request->cpus[i], online, nr_online))
			usage_error("--cpus: CPU %d is not online", request->cpus[i]);
		CPU_CLR(request->cpus[i], &others);
	}
	/* Whatever else runs on a polling CPU leaves a gap. The command inherits this. */
	if (CPU_COUNT(&others))
		sched_setaffinity(0, sizeof(others), &others);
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

/* Now, so that no capture is made in vain. The trial must not reach a pipe or what a link names. */
static void check_output(const char *path)
{
	struct replacement trial;
	struct stat status;

	if (!stat(path, &status) && S_ISDIR(status.st_mode))
		die("cannot write %s: it is a directory", path);
	if (lstat(path, &status) || S_ISREG(status.st_mode)) {
		replacement_open(&trial, path);
		replacement_discard(&trial);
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

static void save(struct capture *capture, struct poller *pollers, const char *path)
{
	static struct utsname system;
	static char date[32];
	struct replacement replacement;
	time_t now = time(NULL);
	FILE *file;

	uname(&system);
	strftime(date, sizeof(date), "%FT%TZ", gmtime(&now));
	capture->host = system.nodename;
	capture->kernel = system.release;
	capture->date = date;

	/* A file size limit is to end in a message, like a full disk. */
	signal(SIGXFSZ, SIG_IGN);
	file = replacement_open(&replacement, path);
	capture_write_header(capture, file);
	for (size_t i = 0; i < capture->nr_streams; i++)
		poller_save(&pollers[i], file);
	replacement_commit(&replacement);
}

int capture_main(int argc, char **argv)
{
	static struct poller pollers[PHI_CAPTURE_MAX_EVENTS];
	static struct request request;
	static struct capture capture;
	struct child child = { 0 };
	bool failed = false;

	parse_options(argc, argv, &request, &capture);
	for (size_t i = 0; i < request.nr_events; i++)
		add_columns(&request, request.events[i]);
	choose_cpus(&request);
	share_out(&request, &capture);
	for_each_stream(stream, &capture) {
		struct poller *poller = &pollers[stream - capture.streams];

		*poller = (struct poller) { .capture = &capture, .stream = stream };
		poller_prepare(poller, &request.counters[stream->columns - request.columns]);
	}

	hold_signals();
	check_output(request.output);
	if (request.command)
		child_prepare(&child, request.command);
	child_release(&child);
	if (request.delay_ns && !sleep_until(&child, monotonic_ns() + request.delay_ns))
		die("interrupted before the capture began");
	poll_all(&capture, pollers, &child);
	save(&capture, pollers, request.output);

	for_each_stream(stream, &capture) {
		if (!pollers[stream - capture.streams].failed)
			continue;
		notice("CPU %d: %s; its %llu records are in %s", stream->cpu, stream->ended,
		       (unsigned long long)stream->nr_records, request.output);
		failed = true;
	}
	return child_finish(&child) ?: failed;
}
