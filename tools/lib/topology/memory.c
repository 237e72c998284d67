// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdlib.h>
#include <string.h>

#include "topology.h"

const char *const phi_memory_mode_names[] = { "flat", "cache", "hybrid", NULL };

/* A node keeps the links to its CPUs while they are offline. */
static bool has_cpus(const char *node)
{
	char cpulist[8];
	glob_t links;
	size_t count = phi_glob(&links, "%s/cpu[0-9]*", node);

	globfree(&links);
	phi_read_file(cpulist, sizeof(cpulist), "%s/cpulist", node);
	return count || *cpulist;
}

uint64_t phi_addressable_mcdram_kib(void)
{
	uint64_t sum = 0;
	glob_t nodes;

	phi_glob(&nodes, "/sys/devices/system/node/node[0-9]*");
	for (size_t i = 0; i < nodes.gl_pathc; i++) {
		const char *node = nodes.gl_pathv[i] + strlen(phi_sysroot), *total;
		char text[256];

		if (has_cpus(node))
			continue;
		phi_read_file(text, sizeof(text), "%s/meminfo", node);
		total = strstr(text, "MemTotal:");
		sum += total ? strtoull(total + strlen("MemTotal:"), NULL, 10) : 0;
	}
	globfree(&nodes);
	return sum;
}
