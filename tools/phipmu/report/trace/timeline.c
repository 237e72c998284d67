// SPDX-License-Identifier: GPL-2.0
/* The calls of regions that libphipmu wrote to $PHIPMU_TIMELINE, as slices of their threads. */
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "trace.h"

#define TIMELINE_FORMAT		"phipmu-timeline"
#define TIMELINE_VERSION	1
/* A name of control characters takes six bytes for each. */
#define MAX_LINE		(128 + 6 * PHIPMU_MAX_NAME)

struct call {
	int thread;
	json_int_t begin, end;
	const char *name;
};

static FILE *open_past_header(const char *path, json_t **header)
{
	FILE *file = fopen(path, "re");
	char line[MAX_LINE];

	if (!file)
		die("cannot read %s: %m", path);
	*header = fgets(line, sizeof(line), file) ? json_loads(line, 0, NULL) : NULL;
	return file;
}

void timeline_open(struct source *source)
{
	json_int_t tsc_khz, start_tsc;
	const char *format;
	int version;

	fclose(open_past_header(source->path, &source->header));
	if (json_unpack(source->header, "{sssi}", "format", &format, "version", &version) ||
	    strcmp(format, TIMELINE_FORMAT))
		die("%s is neither a capture nor a timeline; PHIPMU_TIMELINE makes regions write one",
		    source->path);
	if (version != TIMELINE_VERSION)
		die("%s has format %d, which needs a newer phipmu", source->path, version);
	if (json_unpack(source->header, "{sIsIss}", "tsc_khz", &tsc_khz, "start_tsc", &start_tsc,
			"host", &source->host) || tsc_khz <= 0)
		die("%s has a damaged header", source->path);
	source->tsc_khz = tsc_khz;
	source->start_tsc = start_tsc;
}

/* Returns false if the last line is cut off, as after a kill. */
static bool visit_calls(const struct source *source, void *context,
			  void (*visit)(const struct source *, const struct call *, void *))
{
	json_t *json;
	FILE *file = open_past_header(source->path, &json);
	char line[MAX_LINE];
	bool is_whole = true;
	struct call call;

	json_decref(json);
	for (size_t number = 2; fgets(line, sizeof(line), file); number++) {
		if (!*phi_trim(line))
			continue;
		json = json_loads(line, 0, NULL);
		is_whole = !json_unpack(json, "[iIIs]", &call.thread, &call.begin, &call.end, &call.name);
		if (is_whole)
			visit(source, &call, context);
		else if (!feof(file))
			die("%s: line %zu is damaged", source->path, number);
		json_decref(json);
	}
	fclose(file);
	return is_whole;
}

static uint64_t ticks_of(const struct call *call)
{
	return call->end > call->begin ? (uint64_t)call->end - call->begin : 0;
}

static int class_of(const struct call *call)
{
	return ticks_of(call) ? 64 - __builtin_clzll(ticks_of(call)) : 0;
}

static void count_call(const struct source *source __attribute__((__unused__)),
		       const struct call *call, void *calls)
{
	((uint64_t *)calls)[class_of(call)]++;
}

void timeline_count(const struct source *source, uint64_t calls[LENGTH_CLASSES])
{
	if (!visit_calls(source, calls, count_call))
		notice("%s is cut off; its last calls are missing", source->path);
}

/* Both ends are rounded alike, or a call could stick out of the one around it. */
static void write_call(const struct source *source, const struct call *call, void *least_class)
{
	double begin = phi_round(1000 * microseconds_at(source, call->begin));
	double end = phi_round(1000 * microseconds_at(source, call->begin + ticks_of(call)));

	if (class_of(call) < *(int *)least_class)
		return;
	trace_begin_event(source, 'X');
	printf("\"tid\":%d,\"ts\":%.3f,\"dur\":%.3f,\"name\":", call->thread, begin / 1000,
	       (end - begin) / 1000);
	phi_print_json_text(stdout, call->name);
	putchar('}');
}

void timeline_trace(const struct source *source, int least_class)
{
	const json_t *rank = json_object_get(source->header, "rank");
	char *name = text_printf("%s: %s %" JSON_INTEGER_FORMAT, source->host, rank ? "rank" : "process",
				 json_integer_value(rank ?: json_object_get(source->header, "pid")));

	trace_name_process(source, name);
	visit_calls(source, &least_class, write_call);
	free(name);
}
