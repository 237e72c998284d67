// SPDX-License-Identifier: GPL-2.0
/* Regions that compute and that stream, with no call to open or report them. */
#include <phipmu.h>
#include <pthread.h>

#include "workload.h"

#define TURNS		1000000
#define STREAM_BYTES	(4 * MIB)
#define PASSES		32

static void *compute(void *unused)
{
	uint64_t turns = TURNS;

	phipmu_region_begin("compute");
	asm volatile("xorps %%xmm0, %%xmm0; 1: addps %%xmm0, %%xmm0; dec %0; jnz 1b"
		     : "+r" (turns) : : "xmm0", "cc");
	phipmu_region_end("compute");
	return unused;
}

/* One packed operation for each line. */
static void stream(const char *name, enum memory_kind kind)
{
	char *memory = memory_in(kind, STREAM_BYTES);

	for (int pass = 0; pass < PASSES; pass++) {
		phipmu_region_begin(name);
		for (char *line = memory; line < memory + STREAM_BYTES; line += LINE_BYTES)
			asm volatile("orps (%0), %%xmm0" : : "r" (line) : "xmm0", "memory");
		phipmu_region_end(name);
	}
}

int main(void)
{
	pthread_t other;

	stream("from DDR", DDR);
	stream("from MCDRAM", MCDRAM);
	compute(NULL);
	return pthread_create(&other, NULL, compute, NULL) || pthread_join(other, NULL);
}
