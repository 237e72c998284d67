// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "boxes.h"
#include "driver.h"
#include "faults.h"

#define PROBE_TURNS 100

static int dead_counters, live_counters;

/* 2.6 kernels have no such folder, and no such fault. */
static bool runs_mainline_knc_driver(void)
{
	return phi_this_chip() == PHI_KNC && phi_file_exists(PHI_PMU_DIRECTORY "/cpu/format") &&
	       !phi_core_driver_is_ours(PHI_KNC);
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
	int fds[PHI_KNC_COUNTERS];

	if (!runs_mainline_knc_driver())
		return;
	for (int i = 0; i < PHI_KNC_COUNTERS; i++)
		fds[i] = phi_perf_open(&branches, 0, -1, -1);
	for (int i = 0; i < PHI_KNC_COUNTERS; i++)
		ioctl(fds[i], PERF_EVENT_IOC_ENABLE, 0);
	for (int turn = 0; turn < PROBE_TURNS; turn++)
		__asm__ volatile("");
	for (int i = 0; i < PHI_KNC_COUNTERS; i++) {
		struct phi_count count;

		if (!phi_perf_read(fds[i], &count)) {
			live_counters += count.value != 0;
			dead_counters += count.value == 0;
		}
	}
	for (int i = 0; i < PHI_KNC_COUNTERS; i++) {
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
		return umask != PHI_KNC_UMASK_L2 || code == 0xf0 || code == 0xf5;
	if (attr->type == PERF_TYPE_HW_CACHE)
		return code != PERF_COUNT_HW_CACHE_LL;
	return attr->type == PERF_TYPE_HARDWARE;
}

/* A kernel that looks at the value refuses this one. */
bool phi_offcore_ignored(void)
{
	const struct phi_attr attr = {
		.type = PERF_TYPE_RAW,
		.config = OFFCORE_EVENT_0,
		.config1 = OFFCORE_RESERVED,
		.flags = PHI_ATTR_DISABLED | PHI_ATTR_EXCLUDE_KERNEL,
	};

	return !phi_perf_try(&attr, -1);
}

static enum phi_fault fault(enum phi_fault weight, enum phi_cause cause,
			    const struct phi_event *event, const char *name)
{
	int number = cause == PHI_E_OFFCORE_BITS_REFUSED ? EINVAL : EOPNOTSUPP;

	phi_fail(number, cause, .subject = name, .owner = event->unit->pmu,
		 .value = event->config[1], .bits = event->config[1] & OFFCORE_TOLERATED);
	return weight;
}

static bool refuses_tolerated_bits(const struct phi_event *event)
{
	struct phi_attr attr;

	phi_attr_init(&attr, event);
	if (!(attr.config1 & OFFCORE_TOLERATED) || phi_perf_try(&attr, -1) != -EINVAL)
		return false;
	attr.config1 &= ~OFFCORE_TOLERATED;
	return !phi_perf_try(&attr, -1);
}

static bool names_opcodes(const struct phi_event *event)
{
	static const char *const fields[] = {
		"filter_all_op", "filter_opc", "filter_c6", "filter_nc", "filter_isoc",
	};

	for (size_t i = 0; i < ARRAY_SIZE(fields); i++) {
		if (phi_field_value(event, fields[i]))
			return true;
	}
	return false;
}

static enum phi_fault intel_uncore_fault(const struct phi_event *event, const char *name)
{
	unsigned int code = event->config[0] & PHI_SELECT_EVENT;

	/* It offers boxes that it cannot reach. */
	if (event->unit->extended_config && !phi_has_mmconfig())
		return fault(PHI_FAULT_FATAL, PHI_E_NO_MMCONFIG, event, name);
	if (event->unit->pci_device)
		return fault(PHI_FAULT_RISK, PHI_E_READS_CAN_TEAR, event, name);
	if (!phi_field_named(event->unit, "filter_state"))
		return PHI_FAULT_NONE;

	if (code == PHI_CHA_LOOKUP)
		return fault(PHI_FAULT_FATAL, PHI_E_LOOKUP_UNFILTERED, event, name);
	if (!phi_is_tor(event))
		return PHI_FAULT_NONE;
	if (!names_opcodes(event))
		return fault(PHI_FAULT_FATAL, PHI_E_TOR_MATCHES_NOTHING, event, name);
	if (phi_field_value(event, "filter_nm") || !phi_field_value(event, "filter_nnm"))
		return fault(PHI_FAULT_RISK, PHI_E_TOR_MISSES_NEAR_MEMORY, event, name);
	return PHI_FAULT_NONE;
}

static enum phi_fault core_fault(const struct phi_event *event, const char *name)
{
	if (event->chip == PHI_KNC && event->type == PERF_TYPE_RAW && phi_field_value(event, "any") &&
	    !phi_core_driver_is_ours(PHI_KNC))
		return fault(PHI_FAULT_FATAL, PHI_E_ANY_THREAD_DROPPED, event, name);
	if (!phi_is_offcore(event))
		return PHI_FAULT_NONE;
	if (phi_offcore_ignored())
		return fault(PHI_FAULT_FATAL, PHI_E_OFFCORE_IGNORED, event, name);
	if (refuses_tolerated_bits(event))
		return fault(PHI_FAULT_FATAL, PHI_E_OFFCORE_BITS_REFUSED, event, name);
	if (phi_file_exists(PHI_PMU_DIRECTORY "/cpu/format/offcore_rsp") &&
	    !phi_core_driver_is_ours(PHI_KNL))
		return fault(PHI_FAULT_RISK, PHI_E_OFFCORE_UNBOOKED, event, name);
	return PHI_FAULT_NONE;
}

static enum phi_fault event_fault(const struct phi_event *event, const char *name)
{
	struct phi_box boxes[PHI_MAX_BOXES];

	if (!event->unit->boxes)
		return core_fault(event, name);
	/* A box that is not there has no driver to blame. */
	if (!phi_event_boxes(event, boxes))
		return PHI_FAULT_NONE;
	if (phi_watches_counter_0(event) && !phi_uncore_driver_can("counter0-occupancy"))
		return fault(PHI_FAULT_FATAL, PHI_E_WATCHER_MISPLACED, event, name);
	return phi_uncore_driver_is_ours() ? PHI_FAULT_NONE : intel_uncore_fault(event, name);
}

static bool could_take_dead_counter(const struct phi_event *events, int size)
{
	bool at_risk = false;
	struct phi_attr attr;
	int counters = 0;

	for (int i = 0; i < size; i++) {
		phi_attr_init(&attr, &events[i]);
		counters += attr.type != PERF_TYPE_SOFTWARE;
		at_risk |= may_take_counter_1(&attr);
	}
	return at_risk && phi_knc_counter_1_is_dead() && counters > live_counters;
}

enum phi_fault phi_find_fault(const struct phi_event *events, const char *const *names, int size)
{
	int risky = -1;

	if (could_take_dead_counter(events, size))
		return fault(PHI_FAULT_FATAL, PHI_E_COUNTER_1_DEAD, events, *names);
	for (int i = 0; i < size; i++) {
		enum phi_fault found = event_fault(&events[i], names[i]);

		if (found == PHI_FAULT_FATAL)
			return found;
		if (found && risky < 0)
			risky = i;
	}
	return risky < 0 ? PHI_FAULT_NONE : event_fault(&events[risky], names[risky]);
}
