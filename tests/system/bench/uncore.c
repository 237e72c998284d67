// SPDX-License-Identifier: GPL-2.0
/* What the uncore driver costs. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "event.h"
#include "lib/meter.h"
#include "machine.h"

#define REPEATS		201
#define SLOW_REPEATS	9
#define BOXES		66
#define CHAS		38

/* The names that both drivers have. The CHAs come first. */
static const struct {
	const char *name;
	int boxes;
} types[] = {
	{ "cha", CHAS }, { "edc_eclk", 8 }, { "edc_uclk", 8 }, { "imc", 6 }, { "imc_uclk", 2 },
	{ "m2pcie", 1 }, { "irp", 1 }, { "pcu", 1 }, { "ubox", 1 },
};

static struct perf_event_attr attrs[BOXES];
static int events[BOXES];
static int first_read, last_read;

static void describe_events(void)
{
	struct perf_event_attr *attr = attrs;

	for (size_t type = 0; type < sizeof(types) / sizeof(*types); type++) {
		for (int box = 0; box < types[type].boxes; box++, attr++) {
			char pmu[32];

			snprintf(pmu, sizeof(pmu), types[type].boxes > 1 ? "uncore_%s_%d" : "uncore_%s",
				 types[type].name, box);
			must(event_parse(attr, pmu, "event=0"), pmu);
			attr->read_format = 0;
		}
	}
}

static void start_all(void)
{
	for (int box = 0; box < BOXES; box++) {
		events[box] = must(event_open(&attrs[box], -1, 0, -1), "perf_event_open");
		must(event_enable(events[box]), "enable");
	}
}

static void close_all(void)
{
	for (int box = 0; box < BOXES; box++)
		close(events[box]);
}

static void start_and_close_all(void)
{
	start_all();
	close_all();
}

static void read_boxes(void)
{
	uint64_t count;

	for (int box = first_read; box <= last_read; box++)
		if (read(events[box], &count, sizeof(count)) != sizeof(count))
			err(EXIT_FAILURE, "read");
}

static void measure_reads(const char *name, int first, int count)
{
	first_read = first;
	last_read = first + count - 1;
	report(name, measure(read_boxes, REPEATS), 1);
}

int main(void)
{
	must(pin_to_cpu(0), "sched_setaffinity");
	describe_events();
	report("first-use", measure(start_and_close_all, 1), 1);
	report("open-start-close", measure(start_and_close_all, SLOW_REPEATS), 1);

	start_all();
	measure_reads("read-cha", 0, 1);
	measure_reads("read-edc", CHAS, 1);
	measure_reads("read-all-chas", 0, CHAS);
	close_all();
	return 0;
}
