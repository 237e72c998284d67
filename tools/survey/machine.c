// SPDX-License-Identifier: GPL-2.0
/* What CPUID and Linux say about the machine. */
#include <cpuid.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "survey.h"

#define CPUS "/sys/devices/system/cpu"

enum chip_kind chip_kind(void)
{
	unsigned int signature, unused;

	__cpuid(1, signature, unused, unused, unused);
	switch (signature >> 4) {
	case 0x00b1:
		return KNIGHTS_CORNER;
	case 0x5067:
	case 0x8065: /* Knights Mill has the same PMU. */
		return KNIGHTS_LANDING;
	default:
		return OTHER_CHIP;
	}
}

int move_to_cpu(int cpu)
{
	cpu_set_t only = {};

	CPU_SET(cpu, &only);
	return sched_setaffinity(0, sizeof(only), &only) ? -errno : 0;
}

/* Empty if the file cannot be read, and valid until the next call. */
static const char *first_line(const char *directory, const char *name)
{
	static char line[256];
	char path[PATH_MAX];
	FILE *file;

	snprintf(path, sizeof(path), "%s/%s", directory, name);
	file = fopen(path, "r");
	if (!file || !fgets(line, sizeof(line), file))
		line[0] = '\0';
	if (file)
		fclose(file);
	return line;
}

long sysfs_number(const char *directory, const char *name)
{
	const char *text = first_line(directory, name);

	return *text ? strtol(text, NULL, 0) : -1;
}

/* The list is "0-3" or "0,68,136,204", or "0" alone. */
int sibling_of_cpu_0(void)
{
	const char *rest = strpbrk(first_line(CPUS, "cpu0/topology/thread_siblings_list"), "-,");

	return !rest ? -1 : *rest == '-' ? 1 : atoi(rest + 1);
}

int highest_cpu(void)
{
	const char *dash = strrchr(first_line(CPUS, "present"), '-');

	return dash ? atoi(dash + 1) : 0;
}

int set_cpu_online(int cpu, bool online)
{
	char path[64];
	int fd, error;

	snprintf(path, sizeof(path), CPUS "/cpu%d/online", cpu);
	fd = open(path, O_WRONLY);
	if (fd < 0)
		return -errno;
	error = write(fd, online ? "1" : "0", 1) < 0 ? -errno : 0;
	close(fd);
	return error;
}

int apic_id_of(int cpu)
{
	unsigned int id, unused;

	if (move_to_cpu(cpu))
		return -1;
	__cpuid_count(0xb, 0, unused, unused, unused, id);
	fail_with(move_to_cpu(0));
	return id;
}

struct space open_msrs_of(int cpu)
{
	char device[32];

	snprintf(device, sizeof(device), "/dev/cpu/%d/msr", cpu);
	return open_space(device, sizeof(uint64_t));
}

bool read_msr_of(int cpu, uint32_t msr, uint64_t *value)
{
	int fd = open_msrs_of(cpu).fd;
	bool done;

	if (fd < 0)
		return false;
	done = pread(fd, value, sizeof(*value), msr) == sizeof(*value);
	close(fd);
	return done;
}
