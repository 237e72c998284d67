// SPDX-License-Identifier: GPL-2.0
/* usage: allocations LABEL. What a malloc() and a free() cost, with no use of the block. */
#include <stdio.h>
#include <stdlib.h>

#include "../lib/meter.h"
#include "workload.h"

#define REPEATS 201

static size_t bytes;

static void allocate(void)
{
	void *block = malloc(bytes);

	asm volatile("" : "+r" (block));
	free(block);
}

static void measure_size(const char *label, const char *name, size_t size)
{
	char row[64];

	bytes = size;
	snprintf(row, sizeof(row), "%s-%s", label, name);
	report(row, measure(allocate, REPEATS), 1);
}

int main(int argc, char **argv)
{
	/* A plan needs some samples. */
	stream_read(memory_on_node(4 * MIB, -1), 4 * MIB);
	measure_size(argv[argc - 1], "small", LINE_BYTES);
	measure_size(argv[argc - 1], "large", MIB);
	return 0;
}
