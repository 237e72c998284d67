/* SPDX-License-Identifier: GPL-2.0 */
/* perf events through the system call. Errors are negative errno values. */
#ifndef TESTS_EVENT_H
#define TESTS_EVENT_H

#include <linux/perf_event.h>
#include <stdint.h>
#include <sys/types.h>

#define PMU_DIR "/sys/bus/event_source/devices"

struct event_count {
	uint64_t value;
	uint64_t time_enabled;
	uint64_t time_running;
};

/* A disabled event in the format that event_read() expects. */
void event_init(struct perf_event_attr *attr, uint32_t type, uint64_t config);

/* The same, for ring 3 alone. */
struct perf_event_attr user_event(uint32_t type, uint64_t config);

/*
 * The same from sysfs, as perf does it: @terms is "event=0x11,umask=1,edge",
 * and may name aliases. -ENODEV for an unknown PMU, -ENOENT for an unknown
 * term, -ERANGE for a value too wide for its field.
 */
int event_parse(struct perf_event_attr *attr, const char *pmu, const char *terms);

int event_open(struct perf_event_attr *attr, pid_t pid, int cpu, int group_fd);

/* These count from now on, if their leader does. */
int start_for_self(struct perf_event_attr attr, int leader);
int start_on_cpu(struct perf_event_attr attr, int cpu, int leader);

/* 0 if the event opens, or else the negative errno. */
int try_open(struct perf_event_attr attr);

int event_enable(int fd);
int event_disable(int fd);
int event_reset(int fd);
int event_read(int fd, struct event_count *count);

/* The count alone. Exits if it cannot be read, so that no error looks like 0. */
uint64_t event_value(int fd);

#endif
