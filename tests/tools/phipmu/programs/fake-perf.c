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
 *	FAKE_PERF_NO_PEBS	precise events are refused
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
#define ARGUMENTS 6
#define RING_BYTES (1 << 20)
/* Longer than any test, or the events would seem to have missed time. */
#define PERCENT_NS 10000000000L

static long real_syscall(long number, const long *arguments)
{
	asm volatile("mov 24(%4), %%r10; mov 32(%4), %%r8; mov 40(%4), %%r9; syscall"
		     : "+a" (number)
		     : "D" (arguments[0]), "S" (arguments[1]), "d" (arguments[2]), "b" (arguments)
		     : "rcx", "r8", "r9", "r10", "r11", "memory");
	if (number >= 0)
		return number;
	errno = -number;
	return -1;
}

/* A program that counts itself reads only once, so it skips the reading at the start. */
static int fake_event(long count, long percent, bool counts_itself)
{
	int fd = real_syscall(SYS_memfd_create, (long[ARGUMENTS]) { (long)"event" });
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

/* It counts nothing, and its ring stays empty. */
static int fake_sampler(void)
{
	int fd = real_syscall(SYS_memfd_create, (long[ARGUMENTS]) { (long)"ring" });

	return ftruncate(fd, RING_BYTES) ?: fd;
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

	if (attr->precise_ip && getenv("FAKE_PERF_NO_PEBS"))
		return -EOPNOTSUPP;
	if (leaving && cpu == atoi(leaving))
		return -ENODEV;
	return getenv("FAKE_PERF_USER_ONLY") && cpu < 0 && !attr->exclude_kernel ? -EACCES : 0;
}

long syscall(long number, ...)
{
	long type, config, config1, count, percent, words[ARGUMENTS];
	const struct perf_event_attr *attr;
	static FILE *counts;
	va_list arguments;
	char path[4096];
	int cpu, leader;
	pid_t pid;

	va_start(arguments, number);
	for (int i = 0; i < ARGUMENTS; i++)
		words[i] = va_arg(arguments, long);
	va_end(arguments);
	if (number != SYS_perf_event_open)
		return real_syscall(number, words);
	attr = (const void *)words[0];
	pid = words[1];
	cpu = words[2];
	leader = words[3];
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
			return logged(attr->precise_ip && attr->sample_period ? fake_sampler() :
				      fake_event(count, percent, !pid), attr, cpu, leader);
		}
	}
	funlockfile(counts);
	errno = EINVAL;
	return -1;
}

int ioctl(int fd, unsigned long request, ...)
{
	long words[ARGUMENTS] = { fd, request };
	va_list arguments;

	if (fd >= 0 && request == PERF_EVENT_IOC_ENABLE)
		return 0;
	va_start(arguments, request);
	words[2] = va_arg(arguments, long);
	va_end(arguments);
	return real_syscall(SYS_ioctl, words);
}
