// SPDX-License-Identifier: GPL-2.0
/* The NMI watchdog holds one counter of each CPU. */
#include "harness.h"
#include "lib/knc.h"

#define WATCHDOG_SWITCH "/proc/sys/kernel/nmi_watchdog"
#define MOST_WAITS	200
#define WAIT_MICROSECONDS 100000

static int watchdog_counter(int cpu)
{
	uint64_t cycles = CYCLES | SELECT_USER | SELECT_KERNEL | SELECT_INTERRUPT | SELECT_ENABLE;

	for (int counter = 0; counter < COUNTERS; counter++)
		if (msr_value(cpu, MSR_SELECT(counter)) == cycles)
			return counter;
	return -1;
}

/* Old kernels leave the work to a thread on each CPU. */
static bool switch_watchdog(bool on)
{
	if (file_write(on ? "1" : "0", WATCHDOG_SWITCH))
		return false;
	for (int wait = 0; wait < MOST_WAITS; wait++) {
		if ((watchdog_counter(0) >= 0) == on && (watchdog_counter(1) >= 0) == on)
			return true;
		usleep(WAIT_MICROSECONDS);
	}
	return false;
}

FIXTURE(watchdog) {
	bool switched_on;
};

FIXTURE_SETUP(watchdog)
{
	SKIP_UNLESS(cpu_is_knc(), "needs Knights Corner");
	SKIP_UNLESS_KERNEL_HAS("perf-watchdog");
	SKIP_UNLESS(!access(WATCHDOG_SWITCH, W_OK), "needs root");
	self->switched_on = !watchdog_is_on();
	/* After nmi_watchdog=0, 3.10 takes its watchdog for running until it is told to stop. */
	ASSERT_TRUE(!self->switched_on || switch_watchdog(false));
	ASSERT_TRUE(switch_watchdog(true));
}

FIXTURE_TEARDOWN(watchdog)
{
	EXPECT_TRUE(!self->switched_on || switch_watchdog(false));
}

TEST_F(watchdog, an_event_counts_beside_it)
{
	int fd = user_event_open(BRANCHES, -1);

	run_enabled(fd, TURNS);
	EXPECT_GE(event_value(fd), TURNS);
	EXPECT_LE(event_value(fd), TURNS + OVERHEAD);
}

TEST_F(watchdog, it_moves_over_for_an_l2_event_and_runs_on)
{
	uint64_t before;

	ASSERT_EQ(0, pin_to_cpu(0));
	ASSERT_EQ(0, event_enable(user_event_open_on_cpu(L2_READ_FROM_MEMORY, 0)));
	EXPECT_EQ(L2_READ_FROM_MEMORY, msr_value(0, MSR_SELECT(0)) & SELECT_CODE);
	ASSERT_EQ(1, watchdog_counter(0));

	before = msr_value(0, MSR_COUNTER(1));
	known_loop(TURNS);
	EXPECT_GE((msr_value(0, MSR_COUNTER(1)) - before) & COUNTER_MASK, TURNS);
}

TEST_HARNESS_MAIN
