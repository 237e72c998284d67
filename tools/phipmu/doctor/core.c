// SPDX-License-Identifier: GPL-2.0
/* The core PMU's driver, tried by counting. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/utsname.h>

#include "checks.h"
#include "phipmu.h"
#include "kernel/kernel.h"
#include "remedies.h"

#define USER_ONLY (PHI_ATTR_DISABLED | PHI_ATTR_EXCLUDE_KERNEL)

/* An event that no fixed counter can take. */
static const struct phi_attr branches = {
	.type = PERF_TYPE_HARDWARE,
	.config = PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
	.flags = USER_ONLY,
};

static bool check_driver(struct doctor *doctor)
{
	int error = phi_perf_try(&branches, -1);
	struct utsname system;

	uname(&system);
	if (error && error != -EACCES && error != -EPERM) {
		doctor->no_counting = "there is no driver";
		finding(doctor, VERDICT_FAIL, "kernel", kernel_fix(),
			"Linux %s is unpatched, and has no driver for this chip (%s)",
			system.release, strerror(-error));
		return false;
	}
	if (phi_core_driver_is_ours(doctor->chip))
		finding(doctor, VERDICT_OK, "kernel", NULL, "Linux %s runs the phi-pmu driver",
			system.release);
	else
		finding(doctor, VERDICT_WARN, "kernel", kernel_fix(),
			"Linux %s is unpatched: it runs its own driver, not phi-pmu's",
			system.release);
	return true;
}

static void check_counters(struct doctor *doctor)
{
	const struct phi_attr attrs[] = { branches, branches };
	struct phi_count counts[ARRAY_SIZE(attrs)];
	int error = phi_probe_count(attrs, ARRAY_SIZE(attrs), -1, phi_probe_loop, counts);
	int silent = 0, waited = 0;

	if (error) {
		finding(doctor, VERDICT_FAIL, "counters", NULL, "cannot count: %s",
			strerror(-error));
		return;
	}
	for (size_t i = 0; i < ARRAY_SIZE(counts); i++) {
		bool took_turns = phi_took_turns(&counts[i]);

		/* One that took turns may have missed the loop, if the other one saw it. */
		waited += took_turns;
		silent += counts[i].time_running && !counts[i].value &&
			  !(took_turns && counts[!i].value);
	}
	/* A tick can swap the two, and each then has a part of what one counter saw. */
	if (!silent && !waited)
		silent = counts[0].value + counts[1].value < 3 * PHI_PROBE_LOOP_TURNS / 2;
	if (silent)
		finding(doctor, VERDICT_FAIL, "counters", kernel_fix(),
			"%d of the 2 counters counted 0 branches in a loop of %d: this kernel does not program it",
			silent, PHI_PROBE_LOOP_TURNS);
	else if (waited)
		finding(doctor, VERDICT_WARN, "counters",
			"switch off the watchdog and end other measurements",
			"two events had to take turns, so something else holds a counter");
	else
		finding(doctor, VERDICT_OK, "counters", NULL, "both counters count a known loop");
}

static void check_rdpmc(struct doctor *doctor)
{
	struct phipmu_count count;
	struct phipmu *set;

	if (phipmu_open("branches", &set) || phipmu_read_full(set, &count) < 0)
		finding(doctor, VERDICT_FAIL, "rdpmc", NULL, "%s", phipmu_error());
	else if (count.flags & PHIPMU_RDPMC)
		finding(doctor, VERDICT_OK, "rdpmc", NULL, "programs may read counters with RDPMC");
	else if (count.flags & PHIPMU_MULTIPLEXED)
		finding(doctor, VERDICT_SKIP, "rdpmc", NULL, "no counter was free to try it");
	else if (!phi_file_matches("/proc/self/maps", "perf_event"))
		finding(doctor, VERDICT_WARN, "locked-memory",
			"raise ulimit -l, or kernel.perf_event_mlock_kb",
			"the limit of locked memory leaves no page for an event: no RDPMC, and no sampling");
	else
		finding(doctor, VERDICT_WARN, "rdpmc",
			phi_file_exists(PHI_PMU_DIRECTORY "/cpu/rdpmc") ?
			"echo 1 >" PHI_PMU_DIRECTORY "/cpu/rdpmc" : kernel_fix(),
			"RDPMC is not allowed, so each read of a counter is a system call");
	phipmu_close(set);
}

static void check_offcore(struct doctor *doctor)
{
	struct phi_attr attr = {
		.type = PERF_TYPE_RAW,
		.config = OFFCORE_EVENT_0,
		.config1 = OFFCORE_ANY_REQUEST | OFFCORE_ANY_RESPONSE,
		.flags = USER_ONLY,
	};
	struct phi_count count;
	int error = phi_probe_count(&attr, 1, -1, phi_probe_memory, &count);

	/* The value that most published commands use. */
	attr.config1 = 0x3f80608000;
	if (phi_core_driver_lacks("offcore"))
		finding(doctor, VERDICT_FAIL, "offcore", SEE_DMESG,
			"the driver has found that the offcore registers do not work");
	else if (error)
		finding(doctor, VERDICT_FAIL, "offcore", kernel_fix(),
			"this kernel refuses offcore events (%s)", strerror(-error));
	else if (!count.time_running || (!count.value && phi_took_turns(&count)))
		finding(doctor, VERDICT_WARN, "offcore", "end the other measurements on this tile",
			"the offcore registers were not free, so they could not be tried");
	else if (!count.value || phi_offcore_ignored())
		finding(doctor, VERDICT_FAIL, "offcore", kernel_fix(),
			"this kernel opens offcore events but ignores their value: 0x18000 counted %" PRIu64 " in a stream of cache misses",
			count.value);
	else if (!doctor->has_events && phi_perf_try(&attr, -1))
		finding(doctor, VERDICT_FAIL, "offcore", kernel_fix(),
			"this kernel refuses offcore values with bit 3, 4, 33 or 34, such as 0x3f80608000");
	else
		finding(doctor, VERDICT_OK, "offcore", NULL,
			"offcore value 0x18000 counted %" PRIu64 " requests in a stream of cache misses",
			count.value);
}

void check_core(struct doctor *doctor)
{
	if (!check_driver(doctor))
		return;
	if (doctor->no_counting) {
		finding(doctor, VERDICT_SKIP, "counters", NULL, "not tried: %s",
			doctor->no_counting);
		return;
	}
	check_counters(doctor);
	if (!doctor->has_events)
		check_rdpmc(doctor);
	if (doctor->needs & NEEDS_OFFCORE)
		check_offcore(doctor);
}
