// SPDX-License-Identifier: GPL-2.0
/*
 * Stands in for perf_event_open() in the real perf, through LD_PRELOAD. Every
 * event seems to open, and gets a line in $PERF_LOG, as would-open prints them.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

long syscall(long number, ...)
{
	const struct perf_event_attr *attr;
	va_list arguments;
	FILE *log;
	int group;

	if (number != SYS_perf_event_open) {
		errno = EPERM;
		return -1;
	}
	va_start(arguments, number);
	attr = va_arg(arguments, const struct perf_event_attr *);
	va_arg(arguments, pid_t);
	va_arg(arguments, int);
	group = va_arg(arguments, int);
	va_end(arguments);

	log = fopen(getenv("PERF_LOG"), "ae");
	fprintf(log, "%u %#llx %#llx -u%d -k%d -host%d I%d D%d e%d p%d member%d\n", attr->type,
		attr->config, attr->config1, attr->exclude_user, attr->exclude_kernel,
		attr->exclude_host, attr->exclude_idle, attr->pinned, attr->exclusive,
		attr->precise_ip, group >= 0);
	fclose(log);
	return open("/dev/zero", O_RDONLY | O_CLOEXEC);
}

/* perf wants an ID for each event of a group. */
int ioctl(int fd, unsigned long request, ...)
{
	va_list arguments;

	if (request != PERF_EVENT_IOC_ID) {
		errno = ENOTTY;
		return -1;
	}
	va_start(arguments, request);
	*va_arg(arguments, __u64 *) = fd;
	va_end(arguments);
	return 0;
}
