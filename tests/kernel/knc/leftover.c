// SPDX-License-Identifier: GPL-2.0
/* Counters that firmware, an earlier kernel or a wrmsr script left running. */
#include "lib/fixture.h"

#define SCRIPT_SELECT \
	(INSTRUCTIONS | SELECT_USER | SELECT_KERNEL | SELECT_INTERRUPT | SELECT_ENABLE)

/* What a script does to be interrupted after @instructions. */
static bool script_starts(int cpu, int counter, uint64_t instructions)
{
	return !msr_write(cpu, MSR_COUNTER(counter), -instructions & COUNTER_MASK) &&
	       !msr_write(cpu, MSR_SELECT(counter), SCRIPT_SELECT) &&
	       !msr_write(cpu, MSR_ENABLE, 3);
}

static void expect_quiet_overflow(struct __test_metadata *_metadata, int counter)
{
	int unknown_nmis = unknown_nmis_logged();

	ASSERT_TRUE(script_starts(0, counter, TURNS));
	known_loop(TURNS);
	EXPECT_BETWEEN(TURNS, COUNTER_MASK / 2, msr_value(0, MSR_COUNTER(counter)));
	EXPECT_EQ(0, msr_write(0, MSR_SELECT(counter), 0));
	EXPECT_EQ(0, msr_value(0, MSR_STATUS));
	EXPECT_EQ(unknown_nmis, unknown_nmis_logged());
}

/* The first test of its boot, since any event would tidy up too. */
TEST_F(knc, booting_stops_running_counters)
{
	SKIP_UNLESS(model_has_fault("core-running"), "needs the model's core-running fault");
	for (int cpu = 0; cpu < 2; cpu++) {
		for (int counter = 0; counter < COUNTERS; counter++)
			EXPECT_EQ(0, msr_value(cpu, MSR_SELECT(counter)));
		EXPECT_EQ(0, msr_value(cpu, MSR_STATUS));
	}
	EXPECT_EQ(0, unknown_nmis_logged());
}

TEST_F(knc, a_script_overflows_quietly_while_perf_is_idle)
{
	expect_quiet_overflow(_metadata, 0);
	expect_quiet_overflow(_metadata, 1);
}

TEST_F(knc, a_script_overflows_quietly_beside_an_event)
{
	int fd = user_event_open_on_cpu(BRANCHES, 0);

	ASSERT_EQ(0, event_enable(fd));
	expect_quiet_overflow(_metadata, 1);
	EXPECT_GE(event_value(fd), TURNS);
}

TEST_F(knc, an_event_takes_over_from_a_script)
{
	int fd = user_event_open(BRANCHES, -1);

	ASSERT_TRUE(script_starts(0, 0, COUNTER_MASK / 2));
	run_enabled(fd, TURNS);
	EXPECT_BETWEEN(TURNS, TURNS + OVERHEAD, event_value(fd));
}

TEST_F(knc, an_event_counts_after_a_script_has_cleared_the_global_enable)
{
	int fd = user_event_open(BRANCHES, -1);

	run_enabled(fd, 1);
	ASSERT_EQ(0, msr_write(0, MSR_ENABLE, 0));
	run_enabled(fd, TURNS);
	EXPECT_BETWEEN(TURNS, TURNS + OVERHEAD, event_value(fd));
}

TEST_HARNESS_MAIN
