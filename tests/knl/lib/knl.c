// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "knl.h"

struct perf_event_attr user_event(uint32_t type, uint64_t config)
{
	struct perf_event_attr attr;

	event_init(&attr, type, config);
	attr.exclude_kernel = 1;
	return attr;
}

struct perf_event_attr offcore_event(uint64_t config, uint64_t value)
{
	struct perf_event_attr attr = user_event(PERF_TYPE_RAW, config);

	attr.config1 = value;
	return attr;
}

int start_for_self(struct perf_event_attr attr, int leader)
{
	attr.disabled = 0;
	return event_open(&attr, 0, -1, leader);
}

int start_on_cpu(struct perf_event_attr attr, int cpu, int leader)
{
	attr.disabled = 0;
	return event_open(&attr, -1, cpu, leader);
}

int try_open(struct perf_event_attr attr)
{
	int fd = event_open(&attr, 0, -1, -1);

	return fd < 0 ? fd : close(fd);
}

uint64_t time_waited(int fd)
{
	struct event_count count;

	if (event_read(fd, &count))
		errx(EXIT_FAILURE, "cannot read the event");
	return count.time_enabled - count.time_running;
}

uint64_t msr_value(int cpu, uint32_t msr)
{
	uint64_t value;

	if (msr_read(cpu, msr, &value))
		errx(EXIT_FAILURE, "cannot read MSR %#x", msr);
	return value;
}

uint64_t count_scale(void)
{
	const char *setting = strstr(getenv("PHIVM_SET") ?: "", "core-scale=");

	return setting ? strtoull(strchr(setting, '=') + 1, NULL, 0) : 1;
}
