// SPDX-License-Identifier: GPL-2.0
/* The two general and three fixed counters. */
#include "harness.h"
#include "lib/knl.h"

#define TURNS			200000
#define INSTRUCTIONS		(TURNS * LOOP_INSTRUCTIONS)

#define MODEL_CYCLES		2
#define MODEL_REF_CYCLES	3
#define NOMINAL_BUS_RATIO	14

#define FIXED_COUNTER(n)	(((n) + 1) << 8)
#define THRESHOLD(n)		((n) << 24)

static struct perf_event_attr generic(uint64_t config)
{
	return user_event(PERF_TYPE_HARDWARE, config);
}

static void run_loop(int leader)
{
	event_enable(leader);
	known_loop(TURNS);
	event_disable(leader);
}

static uint64_t count_loop(struct perf_event_attr attr)
{
	int fd = event_open(&attr, 0, -1, -1);
	uint64_t count;

	run_loop(fd);
	count = event_value(fd);
	close(fd);
	return count;
}

#define EXPECT_LOOP(count, seen) EXPECT_BETWEEN(count, (count) + STRAY_EVENTS, seen)

/*
 * What a turn takes on silicon is not known, but it has two instructions, which is all that
 * a core retires in a cycle. Reference cycles tick at the nominal 1.3 to 1.5 GHz, and a
 * core runs at 1.0 GHz to 0.2 GHz above that: from 67 % to 115 %.
 */
static void expect_clocks(struct __test_metadata *_metadata, uint64_t cycles, uint64_t ref_cycles)
{
	if (on_model()) {
		EXPECT_LOOP(MODEL_CYCLES * INSTRUCTIONS, cycles);
		EXPECT_LOOP(MODEL_REF_CYCLES * INSTRUCTIONS, ref_cycles);
	} else {
		EXPECT_LE(TURNS, cycles);
		EXPECT_BETWEEN(ref_cycles * 62 / 100, ref_cycles * 120 / 100, cycles);
	}
}

/* On some chips this event counts reference cycles, and on others the 100 MHz bus. */
static void expect_bus_clock(struct __test_metadata *_metadata, uint64_t bus, uint64_t ref_cycles)
{
	if (on_model())
		EXPECT_LOOP(MODEL_REF_CYCLES * INSTRUCTIONS, bus);
	else
		EXPECT_ROUGHLY(bus > ref_cycles / 4 ? ref_cycles : ref_cycles / NOMINAL_BUS_RATIO, bus);
}

FIXTURE(counters) {
	int leader;
};

FIXTURE_SETUP(counters)
{
	struct perf_event_attr attr = generic(PERF_COUNT_HW_INSTRUCTIONS);

	SKIP_UNLESS_KNL();
	self->leader = event_open(&attr, 0, -1, -1);
	ASSERT_LE(0, self->leader);
}

FIXTURE_TEARDOWN(counters)
{
}

TEST_F(counters, all_five_count_at_once)
{
	int cycles = start_for_self(generic(PERF_COUNT_HW_CPU_CYCLES), self->leader);
	int ref_cycles = start_for_self(generic(PERF_COUNT_HW_REF_CPU_CYCLES), self->leader);
	int bus_cycles = start_for_self(generic(PERF_COUNT_HW_BUS_CYCLES), self->leader);
	int branches = start_for_self(generic(PERF_COUNT_HW_BRANCH_INSTRUCTIONS), self->leader);

	run_loop(self->leader);
	EXPECT_LOOP(INSTRUCTIONS, event_value(self->leader));
	EXPECT_LOOP(TURNS * LOOP_BRANCHES, event_value(branches));
	expect_clocks(_metadata, event_value(cycles), event_value(ref_cycles));
	expect_bus_clock(_metadata, event_value(bus_cycles), event_value(ref_cycles));

	EXPECT_EQ(-EINVAL, start_for_self(generic(PERF_COUNT_HW_BRANCH_MISSES), self->leader));
}

TEST_F(counters, instructions_also_fit_the_general_ones)
{
	int second = start_for_self(generic(PERF_COUNT_HW_INSTRUCTIONS), self->leader);
	int third = start_for_self(generic(PERF_COUNT_HW_INSTRUCTIONS), self->leader);

	ASSERT_LE(0, second);
	ASSERT_LE(0, third);
	run_loop(self->leader);
	EXPECT_LOOP(INSTRUCTIONS, event_value(second));
	EXPECT_LOOP(INSTRUCTIONS, event_value(third));
}

TEST_F(counters, ref_cycles_fit_only_their_own)
{
	EXPECT_LE(0, start_for_self(generic(PERF_COUNT_HW_REF_CPU_CYCLES), self->leader));
	EXPECT_EQ(-EINVAL, start_for_self(generic(PERF_COUNT_HW_REF_CPU_CYCLES), self->leader));
}

TEST_F(counters, fixed_ones_answer_to_intels_codes)
{
	int cycles = start_for_self(user_event(PERF_TYPE_RAW, FIXED_COUNTER(1)), self->leader);
	int ref_cycles = start_for_self(user_event(PERF_TYPE_RAW, FIXED_COUNTER(2)), self->leader);

	run_loop(self->leader);
	expect_clocks(_metadata, event_value(cycles), event_value(ref_cycles));
	EXPECT_LOOP(INSTRUCTIONS, count_loop(user_event(PERF_TYPE_RAW, FIXED_COUNTER(0))));
}

TEST_F(counters, fixed_ones_refuse_a_threshold)
{
	for (int n = 0; n < 3; n++)
		EXPECT_EQ(-EINVAL,
			  try_open(user_event(PERF_TYPE_RAW, FIXED_COUNTER(n) | THRESHOLD(1))));
}

TEST_F(counters, a_loop_has_few_branch_misses)
{
	EXPECT_BETWEEN(1, STRAY_EVENTS, count_loop(generic(PERF_COUNT_HW_BRANCH_MISSES)));
}

TEST_F(counters, stalled_cycles_are_refused)
{
	EXPECT_EQ(-ENOENT, try_open(generic(PERF_COUNT_HW_STALLED_CYCLES_FRONTEND)));
	EXPECT_EQ(-ENOENT, try_open(generic(PERF_COUNT_HW_STALLED_CYCLES_BACKEND)));
}

TEST_HARNESS_MAIN
