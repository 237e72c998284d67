// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdlib.h>
#include <string.h>

#include "topology.h"

#define CPU_DIRECTORY "/sys/devices/system/cpu"

static bool parse_cpu(const char **text, long *cpu)
{
	char *end;

	*cpu = strtol(*text, &end, 10);
	if (end == *text || *cpu < 0 || *cpu >= PHI_MAX_CPUS)
		return false;
	*text = end + strspn(end, WHITE_SPACE);
	return true;
}

int phi_parse_cpu_list(const char *text, int cpus[PHI_MAX_CPUS])
{
	int count = 0;

	do {
		long first, last;

		if (!parse_cpu(&text, &first))
			return -1;
		last = first;
		if (*text == '-') {
			text++;
			if (!parse_cpu(&text, &last))
				return -1;
		}
		if (last < first || count + last - first >= PHI_MAX_CPUS || (*text && *text != ','))
			return -1;
		while (first <= last)
			cpus[count++] = first++;
	} while (*text++);
	return count;
}

int phi_online_cpus(int cpus[PHI_MAX_CPUS])
{
	char text[4096];

	phi_read_file(text, sizeof(text), CPU_DIRECTORY "/online");
	return phi_parse_cpu_list(text, cpus);
}

int phi_core_siblings(int cpu, int cpus[PHI_MAX_CPUS])
{
	char text[256];

	phi_read_file(text, sizeof(text), CPU_DIRECTORY "/cpu%d/topology/thread_siblings_list", cpu);
	return phi_parse_cpu_list(text, cpus);
}

int phi_core_of(int cpu)
{
	char text[16];
	uint64_t core;

	phi_read_file(text, sizeof(text), CPU_DIRECTORY "/cpu%d/topology/core_id", cpu);
	return phi_parse_number(text, &core) && core < PHI_MAX_CPUS ? (int)core : -1;
}
