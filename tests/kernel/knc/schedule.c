// SPDX-License-Identifier: GPL-2.0
/* Events on two counters: groups, turns, tasks and CPUs. */
#include <err.h>

#include "lib/fixture.h"
#include "lib/page.h"

/* Multiplexing follows the timer tick, so it is waited for, within reason. */
#define MOST_ROUNDS	2000
#define MANY_ROTATIONS_NS 1000000000ULL
/* Several times the L2 cache. */
#define STREAM_BYTES	(4 * MIB)

static int no_room(void)
{
	return kernel_has("full-group-einval") ? -EINVAL : -ENOSPC;
}

static struct event_count count_of(int fd)
{
	struct event_count count;

	if (event_read(fd, &count))
		errx(EXIT_FAILURE, "cannot read the event");
	return count;
}

static bool has_run_and_waited(int fd)
{
	struct event_count count = count_of(fd);

	return count.value > TURNS / 10 && count.time_running < count.time_enabled / 10 * 9;
}

static bool ends_well(pid_t child)
{
	int status;

	return waitpid(child, &status, 0) == child && !status;
}

TEST_F(knc, a_group_of_three_is_refused)
{
	int leader = user_event_open(INSTRUCTIONS, -1);

	ASSERT_GE(user_event_open(BRANCHES, leader), 0);
	EXPECT_EQ(no_room(), user_event_open(CYCLES, leader));
}

TEST_F(knc, stopping_either_event_stops_only_its_own_counter)
{
	for (int stopped = 0; stopped < COUNTERS; stopped++) {
		int fds[COUNTERS];
		uint64_t before;

		for (int i = 0; i < COUNTERS; i++) {
			fds[i] = user_event_open_on_cpu(BRANCHES, 0);
			ASSERT_EQ(0, event_enable(fds[i]));
		}
		ASSERT_EQ(0, event_disable(fds[stopped]));
		EXPECT_NE(msr_value(0, MSR_SELECT(0)) & SELECT_ENABLE,
			  msr_value(0, MSR_SELECT(1)) & SELECT_ENABLE);

		before = event_value(fds[!stopped]);
		known_loop(TURNS);
		EXPECT_GE(event_value(fds[!stopped]) - before, TURNS);
		for (int i = 0; i < COUNTERS; i++)
			close(fds[i]);
	}
}

TEST_F(knc, three_events_take_turns_and_no_counter_idles)
{
	uint64_t sum = 0, instructions = 0;
	bool all_have_run = false;
	int fds[3];

	for (int i = 0; i < 3; i++) {
		fds[i] = user_event_open(INSTRUCTIONS, -1);
		ASSERT_EQ(0, event_enable(fds[i]));
	}
	for (int round = 0; round < MOST_ROUNDS && !all_have_run; round++) {
		known_loop(5 * TURNS);
		instructions += 5 * TURNS * LOOP_INSTRUCTIONS;
		all_have_run = has_run_and_waited(fds[0]) && has_run_and_waited(fds[1]) &&
			       has_run_and_waited(fds[2]);
	}
	EXPECT_TRUE(all_have_run);
	for (int i = 0; i < 3; i++)
		sum += event_value(fds[i]);
	EXPECT_BETWEEN(COUNTERS * instructions, COUNTERS * (instructions + instructions / 100),
		       sum);
}

TEST_F(knc, no_two_l2_events_form_a_group)
{
	int leader = user_event_open(L2_READ_FROM_MEMORY, -1);

	ASSERT_GE(leader, 0);
	for (int event = 0; event <= 0xff; event++) {
		ASSERT_EQ(no_room(), user_event_open(0x1000 | event, leader))
			TH_LOG("event %#x", event);
	}
}

TEST_F(knc, two_l2_events_take_turns)
{
	void *memory = memory_in(ANY_MEMORY, STREAM_BYTES);
	int reads = user_event_open(L2_READ_FROM_MEMORY, -1);
	int writes = user_event_open(L2_WRITE_FROM_MEMORY, -1);
	bool both_have_run = false;

	ASSERT_NE(NULL, memory);
	ASSERT_EQ(0, event_enable(reads));
	ASSERT_EQ(0, event_enable(writes));
	for (int round = 0; round < MOST_ROUNDS && !both_have_run; round++) {
		stream_read(memory, STREAM_BYTES);
		stream_write(memory, STREAM_BYTES);
		both_have_run = has_run_and_waited(reads) && has_run_and_waited(writes);
	}
	EXPECT_TRUE(both_have_run);

	ASSERT_EQ(0, event_disable(writes));
	ASSERT_EQ(0, event_disable(reads));
	EXPECT_LE(count_of(reads).time_running + count_of(writes).time_running,
		  count_of(reads).time_enabled);
}

TEST_F(knc, a_running_event_makes_way_for_an_l2_event)
{
	void *memory = memory_in(ANY_MEMORY, STREAM_BYTES);
	int branches = user_event_open(BRANCHES, -1);
	int reads = user_event_open(L2_READ_FROM_MEMORY, -1);
	uint64_t lines = STREAM_BYTES / LINE_BYTES;

	SKIP_UNLESS_MODEL();
	ASSERT_NE(NULL, memory);
	ASSERT_EQ(0, event_enable(branches));
	known_loop(TURNS);
	ASSERT_EQ(0, event_enable(reads));
	stream_read(memory, STREAM_BYTES);
	EXPECT_BETWEEN(TURNS + lines, TURNS + lines + OVERHEAD, event_value(branches));
	/* A cacheful may be there already. */
	EXPECT_BETWEEN(lines - MIB / LINE_BYTES, lines + OVERHEAD, event_value(reads));
}

TEST_F(knc, a_task_event_ignores_other_tasks)
{
	int fd = user_event_open(BRANCHES, -1);

	ASSERT_EQ(0, event_enable(fd));
	ASSERT_TRUE(ends_well(start_loop_on(0, TURNS)));
	EXPECT_BETWEEN(1, OVERHEAD, event_value(fd));
}

TEST_F(knc, a_group_follows_its_task_between_cpus)
{
	int instructions = user_event_open(INSTRUCTIONS, -1);
	int branches = user_event_open(BRANCHES, instructions);

	ASSERT_EQ(0, event_enable(instructions));
	for (int move = 1; move <= 4; move++) {
		ASSERT_EQ(0, pin_to_cpu(move % 2));
		known_loop(TURNS);
	}
	ASSERT_EQ(0, event_disable(instructions));
	EXPECT_BETWEEN(8 * TURNS, 8 * TURNS + 2 * OVERHEAD, event_value(instructions));
	EXPECT_BETWEEN(4 * TURNS, 4 * TURNS + OVERHEAD, event_value(branches));
}

TEST_F(knc, children_inherit_both_counters)
{
	struct perf_event_attr attr;
	int fds[COUNTERS];
	pid_t first, second;

	attr = user_event(PERF_TYPE_RAW, BRANCHES);
	attr.inherit = 1;
	attr.disabled = 0;
	for (int i = 0; i < COUNTERS; i++)
		fds[i] = event_open(&attr, 0, -1, -1);

	first = start_loop_on(0, TURNS);
	second = start_loop_on(1, TURNS);
	ASSERT_TRUE(ends_well(first));
	ASSERT_TRUE(ends_well(second));
	for (int i = 0; i < COUNTERS; i++)
		EXPECT_BETWEEN(2 * TURNS, 2 * TURNS + OVERHEAD, event_value(fds[i]));
}

TEST_F(knc, a_cpu_event_counts_its_own_cpu)
{
	int here = user_event_open_on_cpu(BRANCHES, 0);
	int there = user_event_open_on_cpu(BRANCHES, 1);

	ASSERT_EQ(0, event_enable(here));
	ASSERT_EQ(0, event_enable(there));
	ASSERT_TRUE(ends_well(start_loop_on(1, MANY_TURNS)));
	EXPECT_BETWEEN(MANY_TURNS, MANY_TURNS + MANY_TURNS / 2, event_value(there));
	EXPECT_LT(event_value(here), MANY_TURNS / 2);
}

/* The event can lose its counter while the read is on its way to the other CPU. */
TEST_F(knc, a_remote_read_never_takes_the_next_events_count)
{
	int other = user_event_open_on_cpu(L2_READ_FROM_MEMORY, 1), fd;
	struct event_count count = {};
	struct perf_event_attr attr;

	/* Its counter starts far from the other's. */
	attr = user_event(PERF_TYPE_RAW, L2_WRITE_FROM_MEMORY);
	attr.sample_period = 1 << 30;
	fd = event_open(&attr, -1, 1, -1);
	ASSERT_EQ(0, event_enable(fd));
	ASSERT_EQ(0, event_enable(other));

	/* Older kernels rotate events only on a busy CPU. */
	ASSERT_GT(start_loop_on(1, UINT64_MAX), 0);
	while (count.time_enabled < MANY_ROTATIONS_NS && count.value < attr.sample_period &&
	       !event_read(fd, &count))
		;

	EXPECT_LT(count.value, attr.sample_period);
	EXPECT_GE(count.time_enabled, MANY_ROTATIONS_NS);
}

/* Allowing RDPMC wipes the counters that events have left, which one may be on again. */
TEST_F(knc, a_mapping_spares_an_event_that_returned_to_its_counter)
{
	int first = user_event_open(BRANCHES, -1), second = user_event_open(BRANCHES, -1);

	ASSERT_EQ(0, event_enable(first));
	ASSERT_EQ(0, event_enable(second));
	ASSERT_EQ(0, event_disable(second));
	ASSERT_EQ(0, event_enable(second));
	close(first);
	page_map(second);
	known_loop(TURNS);
	EXPECT_BETWEEN(TURNS, TURNS + OVERHEAD, event_value(second));
}

TEST_HARNESS_MAIN
