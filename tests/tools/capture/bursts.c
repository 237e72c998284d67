// SPDX-License-Identifier: GPL-2.0
/*
 * usage: bursts MILLISECONDS FILE
 * Hammers one cache line, and so one CHA, for that long, then rests for twice
 * as long, until FILE exists. Prints the CHA that the model gives the line to,
 * if the kernel tells physical addresses.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "../../kernel/capture/lib/capture.h"
#include "machine.h"
#include "workload.h"

#define FRAME_MASK	((1ULL << 55) - 1)

static uint64_t physical_address(const void *page)
{
	int fd = open("/proc/self/pagemap", O_RDONLY);
	uint64_t entry;

	if (pread(fd, &entry, sizeof(entry), (uintptr_t)page / PAGE_BYTES * sizeof(entry)) < 0)
		err(EXIT_FAILURE, "/proc/self/pagemap");
	return (entry & FRAME_MASK) * PAGE_BYTES;
}

int main(int argc, char **argv)
{
	const void *line = memory_in(ANY_MEMORY, PAGE_BYTES);
	uint64_t burst_ns;

	if (argc != 3 || !line)
		errx(2, "usage: bursts MILLISECONDS FILE");
	burst_ns = atof(argv[1]) * MSEC;
	if (!access("/proc/self/pagemap", R_OK))
		printf("uncore_cha_%d\n", (int)(physical_address(line) / LINE_BYTES % CHAS));

	while (access(argv[2], F_OK)) {
		for (uint64_t end = now_ns() + burst_ns; now_ns() < end;) {
			for (int i = 0; i < 200; i++)
				asm volatile("clflush (%0); cmpb $0, (%0)" : : "r" (line) : "cc", "memory");
		}
		usleep(2 * burst_ns / USEC);
	}
	return 0;
}
