// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "knc.h"

#define KNC_COUNTERS	2
#define PROBE_TURNS	100

static int dead_counters, live_counters;

static bool cpu_pmu_has(const char *file)
{
	char text[2];

	return !phi_read_file(text, sizeof(text), PHI_PMU_DIRECTORY "/cpu/%s", file);
}

bool phi_knc_driver_is_mainline(void)
{
	return cpu_pmu_has("format/event") && !cpu_pmu_has("events/l2_data_read_miss_mem_fill");
}

/*
 * Pinned events take no turns: each is on a counter for the whole loop, or
 * cannot be read, as when the NMI watchdog has taken the other one.
 */
static void try_counters(void)
{
	const struct phi_attr branches = {
		.type = PERF_TYPE_HARDWARE,
		.config = PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
		.flags = PHI_ATTR_DISABLED | PHI_ATTR_PINNED | PHI_ATTR_EXCLUDE_KERNEL,
	};
	int fds[KNC_COUNTERS];

	if (phi_this_chip() != PHI_KNC || !phi_knc_driver_is_mainline())
		return;
	for (int i = 0; i < KNC_COUNTERS; i++)
		fds[i] = phi_perf_open(&branches, 0, -1, -1);
	for (int i = 0; i < KNC_COUNTERS; i++)
		ioctl(fds[i], PERF_EVENT_IOC_ENABLE, 0);
	for (int turn = 0; turn < PROBE_TURNS; turn++)
		__asm__ volatile("");
	for (int i = 0; i < KNC_COUNTERS; i++) {
		struct phipmu_count count;

		if (!phi_perf_read(fds[i], &count)) {
			live_counters += count.value != 0;
			dead_counters += count.value == 0;
		}
	}
	for (int i = 0; i < KNC_COUNTERS; i++) {
		if (fds[i] >= 0)
			close(fds[i]);
	}
}

bool phi_knc_counter_1_is_dead(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, try_counters);
	return dead_counters;
}

/* Mainline keeps the L2's events on counter 0, but for the two that count code reads. */
static bool may_take_counter_1(const struct phi_attr *attr)
{
	unsigned int code = attr->config & 0xff, umask = attr->config >> 8 & 0xff;

	if (attr->type == PERF_TYPE_RAW)
		return umask != KNC_UMASK_L2 || code == 0xf0 || code == 0xf5;
	if (attr->type == PERF_TYPE_HW_CACHE)
		return code != PERF_COUNT_HW_CACHE_LL;
	return attr->type == PERF_TYPE_HARDWARE;
}

int phi_knc_refuse(void)
{
	return phi_fail(EOPNOTSUPP, "an event would count 0, because this kernel does not program the second counter; try 'phipmu doctor'");
}

int phi_knc_check(const struct phi_attr *attrs, int size)
{
	bool at_risk = false;
	int counters = 0;

	for (int i = 0; i < size; i++) {
		counters += attrs[i].type != PERF_TYPE_SOFTWARE;
		at_risk |= may_take_counter_1(&attrs[i]);
	}
	if (at_risk && phi_knc_counter_1_is_dead() && counters > live_counters)
		return phi_knc_refuse();
	return 0;
}
