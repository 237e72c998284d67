// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "event.h"
#include "machine.h"

void event_init(struct perf_event_attr *attr, uint32_t type, uint64_t config)
{
	memset(attr, 0, sizeof(*attr));
	attr->size = sizeof(*attr);
	attr->type = type;
	attr->config = config;
	attr->disabled = 1;
	attr->read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
}

struct perf_event_attr user_event(uint32_t type, uint64_t config)
{
	struct perf_event_attr attr;

	event_init(&attr, type, config);
	attr.exclude_kernel = 1;
	return attr;
}

/* @format is "config1:0-7,21": the value fills those bits, lowest first. */
static int set_field(struct perf_event_attr *attr, char *format, uint64_t value)
{
	const char *name = strsep(&format, ":");
	__u64 *word = &attr->config;
	const char *range;

	if (!strcmp(name, "config1"))
		word = &attr->config1;
	else if (!strcmp(name, "config2"))
		word = &attr->config2;

	while ((range = strsep(&format, ","))) {
		char *end;
		int first = strtol(range, &end, 10);
		int last = *end == '-' ? atoi(end + 1) : first;

		for (int bit = first; bit <= last; bit++, value >>= 1)
			*word = (*word & ~(1ULL << bit)) | (value & 1) << bit;
	}
	return value ? -ERANGE : 0;
}

static int set_terms(struct perf_event_attr *attr, const char *pmu, char *terms)
{
	char *term;

	while ((term = strsep(&terms, ","))) {
		const char *name = strsep(&term, "=");
		uint64_t value = term ? strtoull(term, NULL, 0) : 1;
		char text[256];
		int error;

		if (!strncmp(name, "config", strlen("config"))) {
			snprintf(text, sizeof(text), "%s:0-63", name);
			error = set_field(attr, text, value);
		} else if (file_read(text, sizeof(text), PMU_DIR "/%s/format/%s", pmu, name) > 0) {
			error = set_field(attr, text, value);
		} else if (file_read(text, sizeof(text), PMU_DIR "/%s/events/%s", pmu, name) > 0) {
			error = set_terms(attr, pmu, text);
		} else {
			error = -ENOENT;
		}
		if (error)
			return error;
	}
	return 0;
}

int event_parse(struct perf_event_attr *attr, const char *pmu, const char *terms)
{
	char text[256];

	if (file_read(text, sizeof(text), PMU_DIR "/%s/type", pmu) <= 0)
		return -ENODEV;
	event_init(attr, atoi(text), 0);
	if (snprintf(text, sizeof(text), "%s", terms) >= (int)sizeof(text))
		return -E2BIG;
	return set_terms(attr, pmu, text);
}

int event_open(struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd)
{
	int fd = syscall(SYS_perf_event_open, attr, pid, cpu, group_fd, 0UL);

	return fd < 0 ? -errno : fd;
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

static int event_control(int fd, int request)
{
	return ioctl(fd, request, 0UL) ? -errno : 0;
}

int event_enable(int fd)
{
	return event_control(fd, PERF_EVENT_IOC_ENABLE);
}

int event_disable(int fd)
{
	return event_control(fd, PERF_EVENT_IOC_DISABLE);
}

int event_reset(int fd)
{
	return event_control(fd, PERF_EVENT_IOC_RESET);
}

int event_read(int fd, struct event_count *count)
{
	ssize_t length = read(fd, count, sizeof(*count));

	if (length < 0)
		return -errno;
	/* An event in the error state reads as end of file. */
	return length == sizeof(*count) ? 0 : -ENODATA;
}

uint64_t event_value(int fd)
{
	struct event_count count;
	int error = event_read(fd, &count);

	if (error)
		errx(EXIT_FAILURE, "cannot read the event: %s", strerror(-error));
	return count.value;
}
