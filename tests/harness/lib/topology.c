// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "machine.h"
#include "topology.h"

/* The card's kernel lacks it, and has one node. */
#ifndef SYS_getcpu
#define SYS_getcpu	309
#endif

#define NODE_FILE	"/sys/devices/system/node/node%d/%s"
#define CORE_THREADS	4
#define MOST_CPUS	512

static int mcdram_nearest_to(int home)
{
	char distances[256], cpus[8], *next = distances;
	int best = -ENODEV, nearest = INT_MAX;

	if (file_read(distances, sizeof(distances), NODE_FILE, home, "distance") <= 0)
		return -ENODEV;
	for (int node = 0, distance; (distance = strtol(next, &next, 10)); node++) {
		if (distance < nearest && !file_read(cpus, sizeof(cpus), NODE_FILE, node, "cpulist")) {
			best = node;
			nearest = distance;
		}
	}
	return best;
}

int node_with(enum memory_kind kind)
{
	unsigned int cpu, home;

	if (syscall(SYS_getcpu, &cpu, &home, NULL))
		return -ENODEV;
	return kind == MCDRAM ? mcdram_nearest_to(home) : (int)home;
}

/* Read once, since /proc/cpuinfo is long on a whole machine. */
int apic_id_of(int cpu)
{
	static int ids[MOST_CPUS], known;
	FILE *cpuinfo = known ? NULL : fopen("/proc/cpuinfo", "r");
	int number = 0, id;
	char line[4096];

	while (cpuinfo && fgets(line, sizeof(line), cpuinfo)) {
		if (sscanf(line, "processor : %d", &number) != 1 &&
		    sscanf(line, "apicid : %d", &id) == 1 && number < MOST_CPUS)
			ids[number] = id + 1;
	}
	if (cpuinfo)
		known = !fclose(cpuinfo);
	return cpu < MOST_CPUS && ids[cpu] ? ids[cpu] - 1 : -ENODEV;
}

int tile_of(int cpu)
{
	return apic_id_of(cpu) < 0 ? -ENODEV : apic_id_of(cpu) / TILE_THREADS;
}

static int cpu_with_id(int id)
{
	for (int cpu = 0; cpu < MOST_CPUS; cpu++) {
		if (apic_id_of(cpu) == id)
			return cpu;
	}
	return -ENODEV;
}

int cpus_of_tile(int tile, int cpus[TILE_THREADS])
{
	int found = 0;

	for (int id = tile * TILE_THREADS; id < (tile + 1) * TILE_THREADS; id++) {
		if (cpu_with_id(id) >= 0)
			cpus[found++] = cpu_with_id(id);
	}
	return found;
}

int sibling_of(int cpu)
{
	for (int thread = 1; thread < CORE_THREADS; thread++) {
		if (cpu_with_id(apic_id_of(cpu) ^ thread) >= 0)
			return cpu_with_id(apic_id_of(cpu) ^ thread);
	}
	return -ENODEV;
}
