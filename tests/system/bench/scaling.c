// SPDX-License-Identifier: GPL-2.0
/* What an event costs among few and among many: from its opening to its closing, and to read. */
#include <stdio.h>
#include <unistd.h>

#include "event.h"
#include "lib/meter.h"
#include "machine.h"

#define REPEATS		3
#define READ_REPEATS	101
#define FEW_EVENTS	8
#define MANY_EVENTS	512

static struct perf_event_attr attr;
static int events[MANY_EVENTS], nr_events;

static int start_event(int cpu)
{
	int fd = must(event_open(&attr, -1, cpu, -1), "perf_event_open");

	must(event_enable(fd), "enable");
	return fd;
}

static void start_all(void)
{
	for (int i = 0; i < nr_events; i++)
		events[i] = start_event(0);
}

/* From the last, so that none that was waiting for a counter gets one. */
static void close_all(void)
{
	for (int i = nr_events - 1; i >= 0; i--)
		close(events[i]);
}

static void start_and_close_all(void)
{
	start_all();
	close_all();
}

static void read_first(void)
{
	event_value(events[0]);
}

static void measure_events(const char *name, int count)
{
	char read_name[32];

	nr_events = count;
	report(name, measure(start_and_close_all, REPEATS), count);

	snprintf(read_name, sizeof(read_name), "%s-read", name);
	start_all();
	report(read_name, measure(read_first, READ_REPEATS), 1);
	close_all();
}

int main(void)
{
	must(pin_to_cpu(0), "sched_setaffinity");
	/* Pinned, or the timer that rotates them would add a cost that depends on time. */
	must(event_parse(&attr, "uncore_cha_0", "event=0x13,umask=0x1"), "uncore_cha_0");
	attr.pinned = 1;
	measure_events("cha-few", FEW_EVENTS);
	measure_events("cha-many", MANY_EVENTS);

	must(event_parse(&attr, "cpu", "event=0xb7,umask=0x1,offcore_rsp=0x18000"), "cpu");
	attr.pinned = 1;
	/* The first core event sets up buffers for every CPU, and the last one frees them. */
	must(event_open(&attr, -1, 0, -1), "perf_event_open");
	measure_events("offcore-few", FEW_EVENTS);
	measure_events("offcore-many", MANY_EVENTS);

	for (int cpu = 1; cpu < cpu_count(); cpu++)
		start_event(cpu);
	measure_events("offcore-busy", FEW_EVENTS);
	return 0;
}
