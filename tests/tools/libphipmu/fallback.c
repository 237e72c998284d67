// SPDX-License-Identifier: GPL-2.0
/* Where RDPMC is out of reach, read() gives the same counts. */
#include <sys/resource.h>

#include "harness.h"
#include "lib/measure.h"

#define RDPMC_SWITCH	"/sys/bus/event_source/devices/cpu/rdpmc"
#define MLOCK_KB	"/proc/sys/kernel/perf_event_mlock_kb"

/* In a child, so that the parent can put the setting back. */
static int count_through_read(void)
{
	const struct rlimit none = { 0, 0 };
	struct phipmu *set;
	uint64_t counts[2];
	int status;

	if (fork())
		return wait(&status) > 0 ? status : -1;
	if (setrlimit(RLIMIT_MEMLOCK, &none) || drop_privileges() || phipmu_open(LOOP_EVENTS, &set))
		_exit(1);
	if (flags_of(set))
		_exit(2);
	if (count_loop(set, TURNS, counts) || counts[0] - TURNS * LOOP_INSTRUCTIONS > slack() ||
	    counts[1] - TURNS * LOOP_BRANCHES > slack())
		_exit(3);
	_exit(0);
}

static void count_with_zero_in(struct __test_metadata *_metadata, const char *setting)
{
	char old[32];

	SKIP_UNLESS_PHI();
	SKIP_UNLESS(!geteuid(), "needs root");
	SKIP_UNLESS(file_read(old, sizeof(old), "%s", setting) > 0, "needs %s", setting);
	ASSERT_LE(0, file_write("0", "%s", setting));
	EXPECT_EQ(0, count_through_read());
	EXPECT_LE(0, file_write(old, "%s", setting));
}

TEST(counts_with_rdpmc_switched_off)
{
	SKIP_UNLESS_KERNEL_HAS("rdpmc-switch");
	/* Linux 3.10 from kernel.org switches every CPU but the writer's. */
	ASSERT_EQ(0, pin_to_cpu(0));
	count_with_zero_in(_metadata, RDPMC_SWITCH);
}

TEST(counts_without_locked_memory)
{
	count_with_zero_in(_metadata, MLOCK_KB);
}

TEST_HARNESS_MAIN
