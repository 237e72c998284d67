// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <time.h>

#include "topology.h"

/* A reading takes some 100 ns, so this gives four digits. */
#define CALIBRATION_NS	2000000
#define TRIES		5

struct moment {
	uint64_t ticks, ns;
};

static uint64_t steady_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC_RAW, &now);
	return now.tv_sec * 1000000000ULL + now.tv_nsec;
}

#ifndef __x86_64__
uint64_t phi_ticks(void)
{
	return steady_ns();
}
#endif

/* The try that was least disturbed. */
static struct moment both_clocks(void)
{
	uint64_t shortest = UINT64_MAX;
	struct moment best = { 0, 0 };

	for (int i = 0; i < TRIES; i++) {
		uint64_t before = phi_ticks(), ns = steady_ns(), taken = phi_ticks() - before;

		if (taken < shortest) {
			shortest = taken;
			best = (struct moment) { before + taken / 2, ns };
		}
	}
	return best;
}

static struct moment start;

void phi_start_timing_ticks(void)
{
	if (!start.ns)
		start = both_clocks();
}

double phi_ticks_per_second(void)
{
	struct moment now;

	phi_start_timing_ticks();
	do
		now = both_clocks();
	while (now.ns - start.ns < CALIBRATION_NS);
	return 1e9 * (now.ticks - start.ticks) / (now.ns - start.ns);
}
