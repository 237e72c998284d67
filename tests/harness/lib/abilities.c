// SPDX-License-Identifier: GPL-2.0
/*
 * The abilities and their probes. None may ask for what our drivers provide:
 * a broken driver has to fail its tests, not skip them.
 */
#include <err.h>
#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "abilities.h"
#include "event.h"
#include "machine.h"

#define MORE_THAN_FIT		16
#define SEVERAL_TICKS_NS	100000000
#define OFFCORE_EVENT		0x01b7
#define WITH_BITS_33_AND_34	0x3f80608000ULL

static bool exists(const char *path)
{
	return !access(path, F_OK);
}

static bool succeeds(const char *command)
{
	char quiet[256];

	snprintf(quiet, sizeof(quiet), "{ %s; } >/dev/null 2>&1", command);
	return !system(quiet);
}

static bool has_function(const char *name)
{
	FILE *symbols = fopen("/proc/kallsyms", "r");
	char symbol[512];
	bool found = false;

	if (!symbols)
		return false;
	while (!found && fscanf(symbols, "%*s %*s %511s%*[^\n]", symbol) == 1)
		found = !strcmp(symbol, name);
	fclose(symbols);
	return found;
}

/* It reaches the perf core and no driver. */
static struct perf_event_attr software_event(void)
{
	return user_event(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS);
}

static int try_branch_filter(uint64_t filter)
{
	struct perf_event_attr attr = software_event();

	attr.sample_type = PERF_SAMPLE_BRANCH_STACK;
	attr.branch_sample_type = filter;
	return try_open(attr);
}

static bool glibc(void)
{
	return succeeds("lspci --version");
}

static bool perf_tool(void)
{
	return succeeds("perf --version");
}

static bool perf_stat(void)
{
	return succeeds("perf stat -x , -e task-clock true 2>&1 | grep '^[0-9]'");
}

static bool sysfs_formats(void)
{
	return exists(PMU_DIR "/cpu/format");
}

/* The tree's tools are not in its image, but this flag came with their scales. */
static bool scaled_events(void)
{
	struct perf_event_attr attr = software_event();
	int fd = syscall(SYS_perf_event_open, &attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);

	return fd >= 0 && !close(fd);
}

static bool rdpmc_switch(void)
{
	return exists(PMU_DIR "/cpu/rdpmc");
}

static bool precise_ip(void)
{
	struct perf_event_attr attr = software_event();

	attr.precise_ip = 1;
	return try_open(attr) != -EINVAL;
}

static bool pebs_format_2(void)
{
	return precise_ip() && !kernel_logged("no PEBS fmt2");
}

static bool branch_stack(void)
{
	return try_branch_filter(PERF_SAMPLE_BRANCH_ANY) != -E2BIG;
}

static bool conditional_branches(void)
{
	return branch_stack() && try_branch_filter(PERF_SAMPLE_BRANCH_COND) != -EINVAL;
}

static bool full_group_einval(void)
{
	struct perf_event_attr attr = user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	int fds[MORE_THAN_FIT], opened = 0, fd;

	do {
		/* The perf core does not count a disabled member. */
		attr.disabled = !opened;
		fd = event_open(&attr, 0, -1, opened ? fds[0] : -1);
		if (fd >= 0)
			fds[opened++] = fd;
	} while (fd >= 0 && opened < MORE_THAN_FIT);
	while (opened--)
		close(fds[opened]);
	return fd == -EINVAL;
}

static bool rotation_timer(void)
{
	return exists(PMU_DIR "/software/perf_event_mux_interval_ms");
}

/* The function is the heart of the older bookkeeping, whose faults are too rare to provoke. */
static bool exact_times(void)
{
	return !has_function("update_event_times");
}

/* Only the model's meter can see the accesses. */
static bool quiet_tick(void)
{
	uint64_t accesses;
	int fd;

	if (!model_has_setting("meter=on"))
		return true;
	fd = start_on_cpu(user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS),
			  sched_getcpu(), -1);
	accesses = model_meter(METER_ACCESSES);
	for (uint64_t end = now_ns() + SEVERAL_TICKS_NS; now_ns() < end;)
		;
	accesses = model_meter(METER_ACCESSES) - accesses;
	close(fd);
	return !accesses;
}

static bool perf_watchdog(void)
{
	return has_function("watchdog_overflow_callback");
}

static bool cpu0_hotplug(void)
{
	return exists("/sys/devices/system/cpu/cpu0/online");
}

static bool x2apic(void)
{
	return has_function("x2apic_send_IPI_all") && has_function("intel_enable_irq_remapping");
}

static bool suspend(void)
{
	return exists("/sys/power/state") && exists("/sys/class/rtc/rtc0/wakealarm");
}

static bool nodes_in_package(void)
{
	return !kernel_logged("is not on the same node");
}

static bool lockdown(void)
{
	return has_function("lockdown_is_locked_down");
}

static bool has_rapl_zone(void)
{
	return exists("/sys/class/powercap/intel-rapl:0");
}

static bool own_knc_driver(void)
{
	return has_function("knc_pmu_event_map");
}

static bool own_knl_uncore(void)
{
	return has_function("knl_uncore_cpu_init");
}

static bool strict_offcore(void)
{
	struct perf_event_attr attr = user_event(PERF_TYPE_RAW, OFFCORE_EVENT);

	attr.config1 = WITH_BITS_33_AND_34;
	return try_open(attr) == -EINVAL;
}

const struct ability abilities[] = {
	{ "glibc", glibc, "programs that are linked with the system's glibc start" },
	{ "perf", perf_tool, "the perf tool starts" },
	{ "perf-stat", perf_stat, "that tool's stat command counts a software event" },
	{ "sysfs-formats", sysfs_formats, "PMUs take config1, and describe their fields in sysfs" },
	{ "scaled-events", scaled_events, "the kernel's own perf tool reads an event's scale" },
	{ "rdpmc-switch", rdpmc_switch, "the perf core offers RDPMC, with a switch in sysfs" },
	{ "precise-ip", precise_ip, "the perf core knows requests for precise samples" },
	{ "pebs-format-2", pebs_format_2, "the kernel can read Knights Landing's PEBS records" },
	{ "branch-stack", branch_stack, "the perf core knows requests for branch records" },
	{ "conditional-branches", conditional_branches, "it has a filter for conditional branches" },
	{ "full-group-einval", full_group_einval, "too large a group gets EINVAL, not ENOSPC" },
	{ "rotation-timer", rotation_timer, "events take turns on an idle CPU too" },
	{ "exact-times", exact_times, "the times of an event that waits for a counter are right" },
	{ "quiet-tick", quiet_tick, "the timer tick leaves a lone counter running" },
	{ "perf-watchdog", perf_watchdog, "the NMI watchdog is a perf event" },
	{ "cpu0-hotplug", cpu0_hotplug, "CPU 0 can go offline" },
	{ "x2apic", x2apic, "CPUs with APIC IDs past 255 come online" },
	{ "suspend", suspend, "it can suspend to RAM, and set an alarm to wake up" },
	{ "nodes-in-package", nodes_in_package, "sub-NUMA clustering boots without a warning" },
	{ "lockdown", lockdown, "the kernel can be locked down" },
	{ "powercap", has_rapl_zone, "its powercap driver knows Knights Landing" },
	{ "own-knc-driver", own_knc_driver, "the kernel has its own driver for Knights Corner" },
	{ "own-knl-uncore", own_knl_uncore, "it has its own for Knights Landing's uncore" },
	{ "strict-offcore", strict_offcore, "its own core driver refuses offcore bits 33 and 34" },
	{}
};

bool kernel_has(const char *name)
{
	static enum { UNKNOWN, LACKS, HAS } known[sizeof(abilities) / sizeof(*abilities)];
	int i = 0;

	while (abilities[i].name && strcmp(abilities[i].name, name))
		i++;
	if (!abilities[i].name)
		errx(2, "no ability is called '%s'", name);
	if (getenv("KERNEL_ABILITIES"))
		return variable_has_word("KERNEL_ABILITIES", name);
	if (known[i] == UNKNOWN)
		known[i] = abilities[i].probe() ? HAS : LACKS;
	return known[i] == HAS;
}
