// SPDX-License-Identifier: GPL-2.0
/* Counting: both counters, and every field of an event select. */
#include <sys/syscall.h>

#include "lib/fixture.h"

#define SYSTEM_CALLS 1000

static int generic_open(uint64_t config, int group_fd)
{
	struct perf_event_attr attr;

	event_init(&attr, PERF_TYPE_HARDWARE, config);
	attr.exclude_kernel = 1;
	attr.disabled = group_fd < 0;
	return event_open(&attr, 0, -1, group_fd);
}

static uint64_t count_alone(uint64_t config)
{
	int fd = user_event_open(config, -1);
	uint64_t count = loop_count(fd, fd);

	close(fd);
	return count;
}

TEST_F(knc, one_counter_is_exact)
{
	EXPECT_COUNT(count_alone(INSTRUCTIONS), TURNS * LOOP_INSTRUCTIONS);
}

TEST_F(knc, both_counters_are_exact)
{
	int instructions = generic_open(PERF_COUNT_HW_INSTRUCTIONS, -1);
	int branches = generic_open(PERF_COUNT_HW_BRANCH_INSTRUCTIONS, instructions);

	EXPECT_COUNT(loop_count(instructions, instructions), TURNS * LOOP_INSTRUCTIONS);
	EXPECT_COUNT(loop_count(instructions, branches), TURNS * LOOP_BRANCHES);
}

TEST_F(knc, counts_without_privileges)
{
	ASSERT_EQ(0, drop_privileges());
	EXPECT_COUNT(count_alone(BRANCHES), TURNS * LOOP_BRANCHES);
}

TEST_F(knc, user_and_kernel_mode_are_told_apart)
{
	int user = user_event_open(INSTRUCTIONS, -1);
	struct perf_event_attr attr;
	uint64_t in_user_mode;
	int kernel;

	event_init(&attr, PERF_TYPE_RAW, INSTRUCTIONS);
	attr.exclude_user = 1;
	attr.disabled = 0;
	kernel = event_open(&attr, 0, -1, user);
	ASSERT_GE(kernel, 0);

	ASSERT_EQ(0, event_enable(user));
	for (int call = 0; call < SYSTEM_CALLS; call++)
		syscall(SYS_getppid);
	ASSERT_EQ(0, event_disable(user));
	in_user_mode = event_value(user);
	/* A system call is some 25 instructions in the C library, and more in the kernel. */
	EXPECT_BETWEEN(5 * SYSTEM_CALLS, 50 * SYSTEM_CALLS, in_user_mode);
	EXPECT_GT(event_value(kernel), in_user_mode);

	/* Even timer interrupts on a slow machine are far less than a long loop. */
	ASSERT_EQ(0, event_reset(kernel));
	run_enabled(user, 100 * TURNS);
	EXPECT_LT(event_value(kernel), 50 * TURNS * LOOP_INSTRUCTIONS);
}

/* The model's events are single pulses, one for every two cycles at most. */
TEST_F(knc, threshold_invert_and_edge_take_effect)
{
	uint64_t cycles;

	SKIP_UNLESS_MODEL();
	cycles = count_alone(CYCLES);
	ASSERT_GT(cycles, TURNS);
	EXPECT_EQ(TURNS, count_alone(BRANCHES | SELECT_THRESHOLD(1)));
	EXPECT_EQ(0, count_alone(BRANCHES | SELECT_THRESHOLD(2)));
	EXPECT_EQ(cycles - TURNS, count_alone(BRANCHES | SELECT_THRESHOLD(1) | SELECT_INVERT));
	EXPECT_EQ(TURNS, count_alone(BRANCHES | SELECT_THRESHOLD(1) | SELECT_INVERT | SELECT_EDGE));
}

TEST_F(knc, any_thread_sees_the_sibling)
{
	const uint64_t loop = MANY_TURNS * LOOP_INSTRUCTIONS;
	int fd;

	SKIP_UNLESS_MODEL();
	ASSERT_LE(0, sibling_of(0));
	fd = user_event_open_on_cpu(INSTRUCTIONS, sibling_of(0));
	run_enabled(fd, MANY_TURNS);
	EXPECT_LT(event_value(fd), MANY_TURNS);
	close(fd);

	fd = user_event_open_on_cpu(INSTRUCTIONS | SELECT_ANY_THREAD, sibling_of(0));
	run_enabled(fd, MANY_TURNS);
	/* A tick that stops that CPU's counters lets the sibling run on. */
	EXPECT_BETWEEN(kernel_has("quiet-tick") ? loop : loop * 9 / 10, loop + MANY_TURNS,
		       event_value(fd));
}

TEST_F(knc, any_thread_needs_privileges)
{
	char level[16];

	ASSERT_GT(file_read(level, sizeof(level), "/proc/sys/kernel/perf_event_paranoid"), 0);
	SKIP_UNLESS(atoi(level) > 0, "perf_event_paranoid lets everyone watch a CPU");
	ASSERT_EQ(0, drop_privileges());
	EXPECT_EQ(-EACCES, user_event_open(INSTRUCTIONS | SELECT_ANY_THREAD, -1));
}

TEST_F(knc, exclude_guest_is_tolerated)
{
	struct perf_event_attr attr;
	int fd;

	attr = user_event(PERF_TYPE_RAW, INSTRUCTIONS);
	attr.exclude_guest = 1;
	fd = event_open(&attr, 0, -1, -1);
	ASSERT_GE(fd, 0);
	EXPECT_COUNT(loop_count(fd, fd), TURNS * LOOP_INSTRUCTIONS);
}

TEST_F(knc, a_pasted_select_value_cannot_widen_the_modes)
{
	uint64_t pasted = SELECT_USER | SELECT_KERNEL | SELECT_INTERRUPT | SELECT_ENABLE;
	int fd = user_event_open_on_cpu(INSTRUCTIONS | pasted, 0);

	ASSERT_EQ(0, event_enable(fd));
	EXPECT_EQ((INSTRUCTIONS | pasted) & ~SELECT_KERNEL, msr_value(0, MSR_SELECT(0)));
}

/* Mainline counts with them set, and the model would log any that reached the select. */
TEST_F(knc, bits_that_the_select_lacks_are_dropped)
{
	int fd = user_event_open(INSTRUCTIONS | 1ULL << 19 | ~0ULL << 32, -1);

	ASSERT_LE(0, fd);
	run_enabled(fd, MANY_TURNS);
	EXPECT_BETWEEN(MANY_TURNS * LOOP_INSTRUCTIONS, MANY_TURNS * LOOP_INSTRUCTIONS + OVERHEAD,
		       event_value(fd));
}

/* Older kernels subtract two readings as signed numbers, so period and skid must stay below 2^39. */
TEST_F(knc, a_counter_starts_at_most_a_quarter_of_its_range_before_the_overflow)
{
	ASSERT_EQ(0, event_enable(user_event_open_on_cpu(L2_WRITE_FROM_MEMORY, 0)));
	EXPECT_BETWEEN(1, COUNTER_MASK / 4, -msr_value(0, MSR_COUNTER(0)) & COUNTER_MASK);
}

TEST_HARNESS_MAIN
