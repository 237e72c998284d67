// SPDX-License-Identifier: GPL-2.0
/*
 * Which CHA shares a tile with CPU 0. While that reads memory, every line arrives at its
 * own stop of the mesh, and only some pass any other.
 */
#include <linux/mempolicy.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "survey.h"

#define NODES		"/sys/devices/system/node"
#define MAX_NODES	8
#define PASSES		4

/* The data ring, in both directions, which mirrored tiles swap. */
#define VERTICAL	0x0faa
#define HORIZONTAL	0x0fab

struct traffic {
	uint64_t vertical[CHAS], horizontal[CHAS];
	bool from_mcdram;
};

/* The nodes that have no CPU. */
static unsigned long mcdram_nodes(void)
{
	unsigned long nodes = 0;

	for (int node = 0; node < MAX_NODES; node++) {
		char path[64];
		FILE *cpus;

		snprintf(path, sizeof(path), NODES "/node%d/cpulist", node);
		cpus = fopen(path, "r");
		if (!cpus)
			continue;
		nodes |= getc(cpus) == '\n' ? BIT(node) : 0;
		fclose(cpus);
	}
	return nodes;
}

static void read_counters(struct traffic *traffic)
{
	for (int cha = 0; cha < CHAS; cha++) {
		struct box box = cha_box(cha);

		traffic->vertical[cha] = peek(msrs, counter_of(box, 0)) - traffic->vertical[cha];
		traffic->horizontal[cha] = peek(msrs, counter_of(box, 1)) - traffic->horizontal[cha];
	}
}

static struct traffic measure_traffic(void)
{
	static char memory[STREAM_BYTES] __attribute__((__aligned__(4096)));
	unsigned long nodes = mcdram_nodes();
	struct traffic traffic = {
		.from_mcdram = nodes && !syscall(SYS_mbind, memory, sizeof(memory), MPOL_INTERLEAVE,
						 &nodes, MAX_NODES + 1, 0),
	};

	memset(memory, 1, sizeof(memory));
	for (int cha = 0; cha < CHAS; cha++) {
		struct box box = cha_box(cha);

		borrow_box(box, 0);
		borrow(msrs, select_of(box, 0), VERTICAL | SELECT_ENABLE);
		borrow(msrs, select_of(box, 1), HORIZONTAL | SELECT_ENABLE);
	}
	read_counters(&traffic);
	for (int pass = 0; pass < PASSES; pass++)
		stream_from(memory);
	read_counters(&traffic);
	for (int cha = 0; cha < CHAS; cha++) {
		traffic.vertical[cha] &= BOX_COUNTER_MASK;
		traffic.horizontal[cha] &= BOX_COUNTER_MASK;
	}
	return traffic;
}

static void print_counts(const char *direction, const uint64_t *counts)
{
	printf("%s data ring by CHA:", direction);
	for (int cha = 0; cha < CHAS; cha++)
		printf(" %llu", (unsigned long long)counts[cha]);
	putchar('\n');
}

void survey_mesh(void)
{
	struct traffic traffic = measure_traffic();
	int error = give_back();

	if (error) {
		printf("data ring: %s\n", strerror(-error));
		return;
	}
	printf("data ring: APIC ID %d reads %lu lines of %s\n", apic_id_of(0),
	       PASSES * STREAM_BYTES / LINE_BYTES, traffic.from_mcdram ? "MCDRAM" : "its own node");
	print_counts("vertical", traffic.vertical);
	print_counts("horizontal", traffic.horizontal);
}

const char *ask_tile_cha(void)
{
	struct traffic traffic = measure_traffic();
	uint64_t most = 0;
	int busiest = 0;

	for (int cha = 0; cha < CHAS; cha++) {
		if (traffic.vertical[cha] + traffic.horizontal[cha] > most) {
			most = traffic.vertical[cha] + traffic.horizontal[cha];
			busiest = cha;
		}
	}
	if (most < PASSES * STREAM_BYTES / LINE_BYTES / 2)
		return UNKNOWN("no CHA saw half of the lines on its data ring");
	return busiest == TILE_OF(apic_id_of(0)) ? "apic-id" : "other";
}
