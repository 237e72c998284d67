// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "probe.h"

/* Four times the L2. */
#define PROBE_BYTES (4 << 20)

void phi_probe_loop(void)
{
	/* The empty statement keeps the compiler from dropping the loop. */
	for (int turn = 0; turn < PHI_PROBE_LOOP_TURNS; turn++)
		__asm__ volatile("");
}

void phi_probe_memory(void)
{
	char *memory = calloc(PROBE_BYTES, 1);

	for (int pass = 0; memory && pass < 2; pass++) {
		for (size_t offset = 0; offset < PROBE_BYTES; offset += PHI_LINE_BYTES) {
			memory[offset]++;
			__asm__ volatile("" : : "r" (memory) : "memory");
		}
	}
	free(memory);
}

int phi_probe_count(const struct phi_attr *attrs, int size, int cpu, void (*work)(void),
		    struct phi_count *counts)
{
	int fds[PHI_PROBE_MAX_EVENTS], opened, error = 0;

	for (opened = 0; opened < size; opened++) {
		fds[opened] = phi_perf_open(&attrs[opened], cpu < 0 ? 0 : -1, cpu, -1);
		if (fds[opened] < 0) {
			error = fds[opened];
			break;
		}
	}
	/* Only now, because Linux 3.10 takes time from running events when another opens. */
	for (int i = 0; i < opened; i++)
		ioctl(fds[i], PERF_EVENT_IOC_ENABLE, 0);
	if (!error)
		work();
	for (int i = 0; i < opened; i++) {
		error = error ?: phi_perf_read(fds[i], &counts[i]);
		close(fds[i]);
	}
	return error;
}
