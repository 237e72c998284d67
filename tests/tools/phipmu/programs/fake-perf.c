// SPDX-License-Identifier: GPL-2.0
/*
 * Stands in for perf_event_open() through LD_PRELOAD, on a made-up machine.
 * Each line of $PHIPMU_SYSROOT/counts is an event that opens:
 *
 *	TYPE CONFIG CONFIG1 COUNT PERCENT
 *
 * In each interval it counts COUNT, for PERCENT of the time. With a PERCENT
 * of -1 it dies after its first read, and with -2 its time stands still, as on a
 * CPU that has been offline. A CONFIG1 of -1 matches any. In the environment:
 *
 *	FAKE_PERF_LOG		a file for "TYPE CONFIG CPU FD LEADER" of what opens
 *	FAKE_PERF_LEAVING	a CPU that is on its way offline
 *	FAKE_PERF_USER_ONLY	a process may be counted in user mode alone
 */
#include <errno.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define INTERVALS 100
/* Longer than any test, or the events would seem to have missed time. */
#define PERCENT_NS 10000000000L

/* For calls that glibc 2.17 has no function for. A second argument is 0. */
static long real_syscall(long number, const void *first)
{
	asm volatile("syscall" : "+a" (number) : "D" (first), "S" (0) : "rcx", "r11", "memory");
	if (number >= 0)
		return number;
	errno = -number;
	return -1;
}

/* A program that counts itself reads only once, so it skips the reading at the start. */
static int fake_event(long count, long percent, bool counts_itself)
{
	int fd = real_syscall(SYS_memfd_create, "event");
	long readings[INTERVALS][3];

	for (long i = 0; i < INTERVALS; i++) {
		long intervals = percent == -2 ? 0 : i;
		long time = counts_itself ? intervals : (1 + intervals) * PERCENT_NS;

		readings[i][0] = intervals * count;
		readings[i][1] = time * 100;
		readings[i][2] = time * labs(percent);
	}
	if (fd >= 0 &&
	    pwrite(fd, readings, (percent == -1 ? 1 : INTERVALS) * sizeof(*readings), 0) < 0)
		abort();
	if (fd >= 0 && counts_itself)
		lseek(fd, sizeof(*readings), SEEK_SET);
	return fd;
}

static int logged(int fd, const struct perf_event_attr *attr, int cpu, int leader)
{
	FILE *log = getenv("FAKE_PERF_LOG") ? fopen(getenv("FAKE_PERF_LOG"), "ae") : NULL;

	if (log) {
		fprintf(log, "%u %llx %d %d %d\n", attr->type, attr->config, cpu, fd, leader);
		fclose(log);
	}
	return fd;
}

static int refusal(const struct perf_event_attr *attr, int cpu)
{
	const char *leaving = getenv("FAKE_PERF_LEAVING");

	if (leaving && cpu == atoi(leaving))
		return -ENODEV;
	return getenv("FAKE_PERF_USER_ONLY") && cpu < 0 && !attr->exclude_kernel ? -EACCES : 0;
}

long syscall(long number, ...)
{
	long type, config, config1, count, percent;
	const struct perf_event_attr *attr;
	static FILE *counts;
	va_list arguments;
	char path[4096];
	int cpu, leader;
	pid_t pid;

	if (number == SYS_gettid)
		return real_syscall(SYS_gettid, NULL);
	if (number != SYS_perf_event_open)
		abort();
	va_start(arguments, number);
	attr = va_arg(arguments, const struct perf_event_attr *);
	pid = va_arg(arguments, pid_t);
	cpu = va_arg(arguments, int);
	leader = va_arg(arguments, int);
	va_end(arguments);
	errno = -refusal(attr, cpu);
	if (errno)
		return -1;

	snprintf(path, sizeof(path), "%s/counts", getenv("PHIPMU_SYSROOT"));
	counts = counts ?: fopen(path, "re");
	flockfile(counts);
	rewind(counts);
	while (fscanf(counts, "%li %li %li %li %li",
		      &type, &config, &config1, &count, &percent) == 5) {
		if (attr->type == type && (long)attr->config == config &&
		    (config1 == -1 || (long)attr->config1 == config1)) {
			funlockfile(counts);
			return logged(fake_event(count, percent, !pid), attr, cpu, leader);
		}
	}
	funlockfile(counts);
	errno = EINVAL;
	return -1;
}

int ioctl(int fd, unsigned long request, ...)
{
	if (fd >= 0 && request == PERF_EVENT_IOC_ENABLE)
		return 0;
	errno = ENOTTY;
	return -1;
}
