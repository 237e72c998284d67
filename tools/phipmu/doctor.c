// SPDX-License-Identifier: GPL-2.0
/* phipmu doctor: why counting does or will not work. */
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "cli.h"
#include "doctor.h"
#include "machine.h"
#include "output.h"

#define MAX_EVENTS 64

static const char help[] =
	"usage: phipmu doctor [--json] [-a] [EVENT...]\n"
	"       phipmu doctor [--json] perf stat ARGUMENT...\n"
	"Says why counting does or will not work, and gives the fix. It changes nothing,\n"
	"and does not run the perf command. Root can check more than other users.\n"
	"\n"
	"  -a, --all-cpus   the events are to be counted on the whole machine\n"
	"  --json           print one line of JSON\n"
	"\n"
	"The exit status is 1 if a check fails, and otherwise 0.\n"
	"\n"
	"Examples:\n"
	"  phipmu doctor\n"
	"  phipmu doctor -a uncore_cha_0/event=0x11,umask=0x1/\n"
	"  phipmu doctor perf stat -e cpu/event=0xb7,umask=1,offcore_rsp=0x18000/ ./app\n"
	"  pdsh -w 'knl[01-64]' phipmu doctor --json\n";

static const char *const verdict_names[] = { "ok", "skip", "warn", "fail" };

struct request {
	char *events[MAX_EVENTS];
	size_t size;
	enum scope scope;
	bool as_json;
};

void finding(struct doctor *doctor, enum verdict verdict, const char *check, const char *fix,
	     const char *format, ...)
{
	char message[1024];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	json_array_append_new(doctor->findings, json_pack("{ss,ss,so,so}",
		"check", check, "status", verdict_names[verdict], "message", json_text(message),
		"fix", fix ? json_text(fix) : json_null()));
	if (verdict > doctor->worst && verdict != VERDICT_SKIP)
		doctor->worst = verdict;
}

static void add_events(struct request *request, const char *text)
{
	char *list = checked(phi_event_ungroup(text)), *rest = list, *typed;

	while ((typed = phi_event_next(&rest))) {
		if (request->size == MAX_EVENTS)
			usage_error("give at most %d events", MAX_EVENTS);
		request->events[request->size++] = text_printf("%s", typed);
	}
	free(list);
}

/* Any other option whose value is a word of its own, which is not yet the command. */
#define WITH_VALUE(name) { name, required_argument, NULL, 0 }

/* Takes the events and -a from "perf stat ...", up to the command that perf would run. */
static void parse_perf_command(int argc, char **argv, struct request *request)
{
	static const struct option options[] = {
		{ "event", required_argument, NULL, 'e' },
		{ "all-cpus", no_argument, NULL, 'a' },
		{ "cpu", required_argument, NULL, 'C' },
		WITH_VALUE("call-graph"), WITH_VALUE("cgroup"), WITH_VALUE("control"),
		WITH_VALUE("count"), WITH_VALUE("delay"), WITH_VALUE("field-separator"),
		WITH_VALUE("filter"), WITH_VALUE("for-each-cgroup"), WITH_VALUE("freq"),
		WITH_VALUE("interval-count"), WITH_VALUE("interval-print"), WITH_VALUE("log-fd"),
		WITH_VALUE("metrics"), WITH_VALUE("mmap-pages"), WITH_VALUE("output"),
		WITH_VALUE("pid"), WITH_VALUE("post"), WITH_VALUE("pre"), WITH_VALUE("repeat"),
		WITH_VALUE("tid"), WITH_VALUE("timeout"),
		{ 0 }
	};
	static const char letters[] = "+e:aC:r:o:I:p:t:x:D:c:F:G:M:m:";
	int option;

	if (request->scope == SCOPE_UNKNOWN)
		request->scope = SCOPE_COMMAND;
	optind = 0;
	opterr = 0;
	while ((option = getopt_long(argc, argv, letters, options, NULL)) != -1) {
		if (option == 'e')
			add_events(request, optarg);
		else if (option == 'a' || option == 'C')
			request->scope = SCOPE_SYSTEM;
	}
}

static void parse_arguments(int argc, char **argv, struct request *request)
{
	static const struct option options[] = {
		{ "all-cpus", no_argument, NULL, 'a' },
		{ "event", required_argument, NULL, 'e' },
		{ "json", no_argument, NULL, 'j' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	int option, own = 1;

	while (own < argc && strcmp(argv[own], "perf"))
		own++;
	while ((option = next_option(own, argv, "ae:h", options, help)) != -1) {
		if (option == 'e')
			add_events(request, optarg);
		else if (option == 'a')
			request->scope = SCOPE_SYSTEM;
		else
			request->as_json = true;
	}
	for (int i = optind; i < own; i++)
		add_events(request, argv[i]);
	if (own + 1 < argc)
		parse_perf_command(argc - own - 1, argv + own + 1, request);
}

static void examine(struct doctor *doctor, const struct request *request)
{
	struct phi_event events[MAX_EVENTS];
	bool is_event[MAX_EVENTS];

	check_chip(doctor);
	if (!doctor->chip)
		return;
	doctor->has_events = request->size;
	if (!request->size)
		doctor->needs = doctor->chip == PHI_KNL ? ~0ULL : NEEDS_CORE;
	for (size_t i = 0; i < request->size; i++)
		is_event[i] = check_event_text(doctor, request->events[i], &events[i]);
	if (!doctor->needs)
		return;

	check_permission(doctor);
	check_other_users(doctor);
	if (doctor->needs & NEEDS_CORE)
		check_core(doctor);
	if (doctor->needs & NEEDS_UNCORE)
		check_uncore(doctor);
	check_limits(doctor, request->size);
	for (size_t i = 0; i < request->size; i++) {
		if (is_event[i])
			check_event(doctor, request->events[i], &events[i], request->scope);
	}
}

static void print_text(const struct doctor *doctor)
{
	json_t *item;
	size_t i;

	json_array_foreach(doctor->findings, i, item) {
		const char *status, *check, *message;
		json_t *fix;

		json_unpack(item, "{ss,ss,ss,so}", "status", &status, "check", &check,
			    "message", &message, "fix", &fix);
		printf("%-4s  %-15s  %s\n", status, check, message);
		if (json_is_string(fix))
			printf("%21s  %s\n", "fix:", json_string_value(fix));
	}
}

int doctor_main(int argc, char **argv)
{
	struct doctor doctor = { .findings = json_array() };
	struct request request = { .size = 0 };
	struct utsname system;

	parse_arguments(argc, argv, &request);
	examine(&doctor, &request);
	if (request.as_json) {
		uname(&system);
		json_print(stdout, json_pack("{so,so,ss,ss,sO}",
			"host", json_text(system.nodename), "kernel", json_text(system.release),
			"chip", chip_id(doctor.chip), "status", verdict_names[doctor.worst],
			"checks", doctor.findings));
	} else {
		print_text(&doctor);
	}
	json_decref(doctor.findings);
	while (request.size)
		free(request.events[--request.size]);
	return doctor.worst == VERDICT_FAIL ? EXIT_FAILURE : EXIT_SUCCESS;
}
