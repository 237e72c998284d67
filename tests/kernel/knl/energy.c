// SPDX-License-Identifier: GPL-2.0
/* The "power" PMU and powercap, whether they are the kernel's own or come with the series. */
#include <fcntl.h>

#include "harness.h"

#define POWERCAP	"/sys/class/powercap/intel-rapl:0"
#define COUNT_JOULES	0x1p-32

/* The model's, and the span from a chip that idles to one at its limit. */
#define PACKAGE_WATTS	42
#define DRAM_WATTS	2.3
#define FEWEST_WATTS	1
#define MOST_WATTS	300

static double perf_joules(int fd)
{
	return event_value(fd) * COUNT_JOULES;
}

static double powercap_joules(int fd)
{
	char text[32] = "";

	return pread(fd, text, sizeof(text) - 1, 0) > 0 ? atof(text) / 1e6 : -1;
}

/* Each reading lies between two of the clock, so no delay can fail this. */
static void expect_watts(struct __test_metadata *_metadata, double (*joules)(int), int fd,
			 double watts)
{
	uint64_t outer = now_ns(), inner;
	double used = -joules(fd);

	inner = now_ns();
	usleep(500000);
	inner = now_ns() - inner;
	used += joules(fd);
	outer = now_ns() - outer;
	EXPECT_BETWEEN(inner * (on_model() ? watts * 0.9 : FEWEST_WATTS),
		       outer * (on_model() ? watts * 1.1 : MOST_WATTS), used * 1e9);
	close(fd);
}

static int start_energy(const char *name)
{
	struct perf_event_attr attr;

	return event_parse(&attr, "power", name) ?: start_on_cpu(attr, 0, -1);
}

TEST(the_power_pmu_counts_the_package)
{
	int fd;

	SKIP_UNLESS_KNL();
	fd = start_energy("energy-pkg");
	ASSERT_LE(0, fd);
	expect_watts(_metadata, perf_joules, fd, PACKAGE_WATTS);
}

/* On some boards DRAM reads 0 for good. */
TEST(the_power_pmu_counts_dram_in_its_own_unit)
{
	int fd;

	SKIP_UNLESS_MODEL();
	fd = start_energy("energy-ram");
	ASSERT_LE(0, fd);
	expect_watts(_metadata, perf_joules, fd, DRAM_WATTS);
}

/* DRAM is the first or second zone, as the kernel does or does not list the cores. */
TEST(powercap_agrees)
{
	char name[16] = "";
	const char *zone;

	SKIP_UNLESS_MODEL();
	SKIP_UNLESS_KERNEL_HAS("powercap");
	expect_watts(_metadata, powercap_joules, open(POWERCAP "/energy_uj", O_RDONLY),
		     PACKAGE_WATTS);
	file_read(name, sizeof(name), POWERCAP ":0/name");
	zone = strcmp(name, "dram") ? POWERCAP ":1/energy_uj" : POWERCAP ":0/energy_uj";
	expect_watts(_metadata, powercap_joules, open(zone, O_RDONLY), DRAM_WATTS);
}

TEST_HARNESS_MAIN
