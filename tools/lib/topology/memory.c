// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdlib.h>
#include <string.h>

#include "topology.h"

#define NODE_DIRECTORY "/sys/devices/system/node"

const char *const phi_memory_mode_names[] = { "flat", "cache", "hybrid", NULL };

static uint64_t number_after(const char *text, const char *label)
{
	text = strstr(text, label);
	return text ? strtoull(text + strlen(label), NULL, 10) : 0;
}

/* A node keeps the links to its CPUs while they are offline. */
static bool has_cpus(int node)
{
	char cpulist[8];
	glob_t links;
	size_t count = phi_glob(&links, NODE_DIRECTORY "/node%d/cpu[0-9]*", node);

	globfree(&links);
	phi_read_file(cpulist, sizeof(cpulist), NODE_DIRECTORY "/node%d/cpulist", node);
	return count || *cpulist;
}

int phi_nodes(struct phi_node nodes[PHI_MAX_NODES])
{
	char text[512];
	int count = 0;

	for (int number = 0; number < PHI_MAX_NODES; number++) {
		struct phi_node *node = &nodes[count];

		if (phi_read_file(text, sizeof(text), NODE_DIRECTORY "/node%d/meminfo", number))
			continue;
		*node = (struct phi_node) {
			.number = number,
			.is_mcdram = !has_cpus(number),
			.total_kib = number_after(text, "MemTotal:"),
			.free_kib = number_after(text, "MemFree:"),
		};
		phi_read_file(text, sizeof(text), NODE_DIRECTORY "/node%d/numastat", number);
		node->spills = number_after(text, "numa_foreign");
		count++;
	}
	return count;
}

uint64_t phi_addressable_mcdram_kib(void)
{
	struct phi_node nodes[PHI_MAX_NODES];
	uint64_t sum = 0;

	for (int i = phi_nodes(nodes); i--;)
		sum += nodes[i].is_mcdram ? nodes[i].total_kib : 0;
	return sum;
}

int phi_node_cpus(int node, int cpus[PHI_MAX_CPUS])
{
	char text[4096];

	phi_read_file(text, sizeof(text), NODE_DIRECTORY "/node%d/cpulist", node);
	return phi_parse_cpu_list(text, cpus);
}

int phi_nearest_mcdram(int node, const struct phi_node *nodes, int count)
{
	char text[4 * PHI_MAX_NODES], *rest = text;
	long least = 0;
	int nearest = -1;

	/* There is a distance for each node that exists. */
	phi_read_file(text, sizeof(text), NODE_DIRECTORY "/node%d/distance", node);
	for (int i = 0; i < count; i++) {
		long distance = strtol(rest, &rest, 10);

		if (nodes[i].is_mcdram && nodes[i].total_kib && (nearest < 0 || distance < least)) {
			nearest = nodes[i].number;
			least = distance;
		}
	}
	return nearest;
}
