// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "perf.h"

/* In user mode alone these would show 0. */
static bool happens_in_kernel(const struct phi_event *event)
{
	return event->type == PERF_TYPE_SOFTWARE &&
	       (event->config[0] == PERF_COUNT_SW_CONTEXT_SWITCHES ||
		event->config[0] == PERF_COUNT_SW_CPU_MIGRATIONS ||
		event->config[0] == PHI_COUNT_SW_CGROUP_SWITCHES);
}

static uint64_t flags_for(unsigned int modifiers)
{
	unsigned int sides = modifiers & (PHI_MOD_GUEST | PHI_MOD_HOST);

	return (modifiers & PHI_MOD_PINNED ? PHI_ATTR_PINNED : 0) |
	       (modifiers & PHI_MOD_EXCLUSIVE ? PHI_ATTR_EXCLUSIVE : 0) |
	       (modifiers & PHI_MOD_NOT_IDLE ? PHI_ATTR_EXCLUDE_IDLE : 0) |
	       (sides == PHI_MOD_GUEST ? PHI_ATTR_EXCLUDE_HOST : 0) |
	       (sides == PHI_MOD_HOST ? PHI_ATTR_EXCLUDE_GUEST : 0);
}

void phi_attr_init(struct phi_attr *attr, const struct phi_event *event)
{
	*attr = (struct phi_attr) {
		.type = event->type,
		.config = event->config[0],
		.config1 = event->config[1],
		.flags = PHI_ATTR_DISABLED | flags_for(event->modifiers),
	};
	if (event->unit->boxes || (happens_in_kernel(event) && !event->user && !event->kernel))
		return;
	if (!event->kernel)
		attr->flags |= PHI_ATTR_EXCLUDE_KERNEL;
	else if (!event->user)
		attr->flags |= PHI_ATTR_EXCLUDE_USER;
}

/* 272 threads with four events each are past the usual soft limit of 1024. */
static void allow_more_files(void)
{
	struct rlimit limit;

	if (!getrlimit(RLIMIT_NOFILE, &limit)) {
		limit.rlim_cur = limit.rlim_max;
		setrlimit(RLIMIT_NOFILE, &limit);
	}
}

int phi_perf_open(const struct phi_attr *attr, pid_t pid, int cpu, int group)
{
	struct phi_attr request = *attr;
	int fd;

	request.size = sizeof(request);
	request.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
	fd = syscall(SYS_perf_event_open, &request, pid, cpu, group, 0UL);
	if (fd < 0 && errno == EMFILE) {
		allow_more_files();
		fd = syscall(SYS_perf_event_open, &request, pid, cpu, group, 0UL);
	}
	if (fd < 0)
		return -errno;
	/* PERF_FLAG_FD_CLOEXEC came with Linux 3.14. */
	fcntl(fd, F_SETFD, FD_CLOEXEC);
	return fd;
}

int phi_perf_try(const struct phi_attr *attr, int cpu)
{
	int fd = phi_perf_open(attr, cpu < 0 ? 0 : -1, cpu, -1);

	if (fd < 0)
		return fd;
	close(fd);
	return 0;
}

int phi_perf_paranoid(int *level)
{
	char text[16];
	int error = phi_read_file(text, sizeof(text), "/proc/sys/kernel/perf_event_paranoid");

	*level = atoi(text);
	return error;
}

int phi_perf_refused(int error, const char *name)
{
	int level;

	switch (-error) {
	case EACCES:
	case EPERM:
		if (phi_perf_paranoid(&level))
			break;
		return phi_fail(-error, PHI_E_NOT_PERMITTED, .subject = name, .value = level);
	case EMFILE:
		return phi_fail(-error, PHI_E_TOO_MANY_FILES, .subject = name);
	case EINVAL:
	case ENODEV:
	case ENOENT:
	case EOPNOTSUPP:
		return phi_fail(-error, PHI_E_KERNEL_REFUSES, .subject = name);
	}
	return phi_fail(-error, PHI_E_CALL_FAILED, .subject = name);
}

int phi_perf_read(int fd, struct phi_count *count)
{
	uint64_t words[3];
	ssize_t length = read(fd, words, sizeof(words));

	if (length < 0)
		return phi_fail(errno, PHI_E_READ_FAILED);
	if (length != sizeof(words))
		return phi_fail(EIO, PHI_E_EVENT_GIVEN_UP);
	/* Older 3.10 kernels give a negative time to an event that was enabled and had to wait. */
	if ((int64_t)words[2] < 0)
		words[2] = 0;
	count->value = words[0];
	count->time_enabled = words[1];
	count->time_running = words[2];
	return 0;
}
