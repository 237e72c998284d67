// SPDX-License-Identifier: GPL-2.0
/* The eight threads of a tile share two offcore MSRs. */
#include <pthread.h>

#include "harness.h"
#include "lib/knl.h"

/* Far more rotations than a waiting event needs, in the guest's own time. */
#define PATIENCE_NS	20000000000ULL

#define DDR_READS	(READS | FROM_DDR)
#define DDR_RFOS	(RFOS | FROM_DDR)
#define MCDRAM_READS	(READS | FROM_MCDRAM)
#define MCDRAM_RFOS	(RFOS | FROM_MCDRAM)

/* The threads of the first tile, and one of another tile or -1. */
static int cpus[TILE_THREADS], elsewhere;
static char *in_ddr, *in_mcdram;

FIXTURE(tile) {
};

FIXTURE_SETUP(tile)
{
	SKIP_UNLESS_KNL();
	SKIP_UNLESS(cpus_of_tile(tile_of(0), cpus) == TILE_THREADS, "needs a whole tile online");
	for (elsewhere = cpu_count() - 1; elsewhere >= 0 && tile_of(elsewhere) == tile_of(0);)
		elsewhere--;

	/* Turns that the last test began go on for a tenth of a second. */
	usleep(200000);
	in_ddr = memory_in(DDR, STREAM_BYTES);
	in_mcdram = memory_in(MCDRAM, STREAM_BYTES);
	SKIP_UNLESS(in_ddr && in_mcdram, "needs MCDRAM in flat mode");
}

FIXTURE_TEARDOWN(tile)
{
	if (cpus[1])
		cpu_set_online(cpus[1], true);
}

static int want(int cpu, uint64_t value)
{
	return start_on_cpu(offcore_event(OFFCORE_0, value), cpu, -1);
}

/* Only a pinned event keeps its MSR from those that wait. */
static int hold(int cpu, uint64_t value)
{
	struct perf_event_attr attr = offcore_event(OFFCORE_0, value);

	attr.pinned = 1;
	return start_on_cpu(attr, cpu, -1);
}

/* Makes the traffic that @value describes. */
static void stream(uint64_t value)
{
	char *memory = (value & FROM_MCDRAM) == FROM_MCDRAM ? in_mcdram : in_ddr;

	if (value & RFOS)
		scattered_write(memory, STREAM_BYTES);
	else
		scattered_read(memory, STREAM_BYTES);
}

static uint64_t count_stream(int fd, int cpu, uint64_t traffic)
{
	uint64_t before;

	pin_to_cpu(cpu);
	before = event_value(fd);
	stream(traffic);
	return event_value(fd) - before;
}

/* Whether the event is still without a counter after its CPU has been busy for a while. */
static bool waits(int fd, int cpu)
{
	struct event_count count;

	count_stream(fd, cpu, DDR_READS);
	return !event_read(fd, &count) && count.time_enabled && !count.time_running && !count.value;
}

/* Older kernels rotate events only on a busy CPU. */
static bool gets_its_turn(int fd, int cpu)
{
	struct event_count count = {};

	pin_to_cpu(cpu);
	while (!event_read(fd, &count) && !count.time_running && count.time_enabled < PATIENCE_NS)
		known_loop(10000);
	return count.time_running;
}

TEST_F(tile, equal_values_share)
{
	int reads[TILE_THREADS], rfos[TILE_THREADS];

	/* Half of the threads ask for the MSRs the other way round. */
	for (int i = 0; i < TILE_THREADS; i++) {
		int cpu = cpus[i];

		reads[i] = start_on_cpu(offcore_event(i % 2 ? OFFCORE_1 : OFFCORE_0, DDR_READS),
					cpu, -1);
		rfos[i] = start_on_cpu(offcore_event(i % 2 ? OFFCORE_0 : OFFCORE_1, MCDRAM_RFOS),
				       cpu, -1);
	}
	for (int i = 0; i < TILE_THREADS; i++) {
		uint64_t waited = time_waited(reads[i]) + time_waited(rfos[i]);

		EXPECT_STREAM(count_stream(reads[i], cpus[i], DDR_READS));
		EXPECT_STREAM(count_stream(rfos[i], cpus[i], MCDRAM_RFOS));
		EXPECT_EQ(waited, time_waited(reads[i]) + time_waited(rfos[i]));
	}
}

TEST_F(tile, two_cores_with_one_umask_keep_their_values)
{
	int first = cpus[0], last = cpus[TILE_THREADS - 1];
	int ddr = want(first, DDR_READS), mcdram = want(last, MCDRAM_READS);

	EXPECT_STREAM(count_stream(ddr, first, DDR_READS));
	EXPECT_NO_STREAM(count_stream(ddr, first, MCDRAM_READS));
	EXPECT_STREAM(count_stream(mcdram, last, MCDRAM_READS));
	EXPECT_NO_STREAM(count_stream(mcdram, last, DDR_READS));
}

TEST_F(tile, a_third_value_waits_for_an_msr)
{
	int first = hold(cpus[0], MCDRAM_READS), second = hold(cpus[3], DDR_RFOS);
	int cpu = cpus[4], third = want(cpu, DDR_READS);

	ASSERT_TRUE(waits(third, cpu));

	close(first);
	ASSERT_TRUE(gets_its_turn(third, cpu));
	EXPECT_STREAM(count_stream(third, cpu, DDR_READS));
	EXPECT_NE(0, time_waited(third));
	EXPECT_EQ(0, time_waited(second));
}

TEST_F(tile, a_value_is_not_moved_to_an_msr_that_cannot_count_it)
{
	const uint64_t needs_msr[] = { OUTSTANDING, PARTIAL_WRITES | ANY_RESPONSE };

	for (size_t i = 0; i < ARRAY_SIZE(needs_msr); i++) {
		int holder = hold(cpus[0], RFOS | needs_msr[i]);
		int waiter = want(cpus[5], READS | needs_msr[i]);

		EXPECT_TRUE(waits(waiter, cpus[5]));
		close(waiter);
		close(holder);
	}
}

TEST_F(tile, a_waiting_group_holds_nothing)
{
	struct perf_event_attr attr = offcore_event(OFFCORE_0, DDR_READS);
	int cpu = cpus[2], leader = event_open(&attr, -1, cpu, -1);

	ASSERT_LE(0, hold(cpus[0], MCDRAM_READS));
	ASSERT_LE(0, start_on_cpu(offcore_event(OFFCORE_1, DDR_RFOS), cpu, leader));
	event_enable(leader);
	ASSERT_TRUE(waits(leader, cpu));
	EXPECT_TRUE(gets_its_turn(want(cpus[6], MCDRAM_RFOS), cpus[6]));
}

TEST_F(tile, an_event_without_a_counter_holds_nothing)
{
	struct perf_event_attr branches = user_event(PERF_TYPE_HARDWARE,
						     PERF_COUNT_HW_BRANCH_INSTRUCTIONS);
	int cpu = cpus[2];

	branches.pinned = 1;
	ASSERT_LE(0, start_on_cpu(branches, cpu, -1));
	ASSERT_LE(0, start_on_cpu(branches, cpu, -1));
	ASSERT_LE(0, hold(cpus[0], MCDRAM_READS));
	ASSERT_TRUE(waits(want(cpu, DDR_READS), cpu));
	EXPECT_TRUE(gets_its_turn(want(cpus[6], MCDRAM_RFOS), cpus[6]));
}

TEST_F(tile, an_event_that_does_not_fit_takes_no_msr_from_the_others)
{
	struct perf_event_attr reads = offcore_event(OFFCORE_0, MCDRAM_READS);
	struct perf_event_attr rfos = offcore_event(OFFCORE_1, MCDRAM_RFOS);
	int cpu = cpus[0];

	reads.pinned = 1;
	rfos.pinned = 1;
	ASSERT_LE(0, start_on_cpu(reads, cpu, -1));
	ASSERT_LE(0, start_on_cpu(rfos, cpu, -1));
	ASSERT_LE(0, start_on_cpu(user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES),
				  cpu, -1));
	EXPECT_TRUE(waits(want(cpus[1], DDR_READS), cpus[1]));
}

TEST_F(tile, a_newcomer_with_a_choice_makes_way_for_one_that_has_none)
{
	int first = hold(cpus[0], READS | ANY_RESPONSE);
	int waiter = want(cpus[3], READS | OUTSTANDING), newcomer;

	ASSERT_TRUE(waits(waiter, cpus[3]));
	newcomer = want(cpus[6], READS | ANY_RESPONSE);
	close(first);
	EXPECT_TRUE(gets_its_turn(waiter, cpus[3]));
	while (msr_value(cpus[6], MSR_OFFCORE_1) != (READS | ANY_RESPONSE))
		usleep(1000);
	EXPECT_STREAM(count_stream(newcomer, cpus[6], DDR_READS));
}

/* What "perf stat -a" does for a latency, with the events in the awkward order. */
TEST_F(tile, values_with_a_choice_make_way)
{
	int cycles[TILE_THREADS];

	for (int i = 0; i < TILE_THREADS; i++)
		ASSERT_LE(0, want(cpus[i], READS | ANY_RESPONSE));
	for (int i = 0; i < TILE_THREADS; i++)
		cycles[i] = want(cpus[i], READS | OUTSTANDING);

	for (int running = 0; running < TILE_THREADS;) {
		running = 0;
		for (int i = 0; i < TILE_THREADS; i++) {
			struct event_count count;

			pin_to_cpu(cpus[i]);
			known_loop(100000);
			ASSERT_EQ(0, event_read(cycles[i], &count));
			ASSERT_GT(PATIENCE_NS, count.time_enabled - count.time_running);
			running += !!count.time_running;
		}
	}
}

TEST_F(tile, another_tile_has_its_own_pair)
{
	int fd;

	SKIP_UNLESS(elsewhere >= 0, "needs a second tile");
	ASSERT_LE(0, hold(cpus[0], MCDRAM_READS));
	ASSERT_LE(0, hold(cpus[1], MCDRAM_RFOS));
	fd = want(elsewhere, DDR_READS);
	EXPECT_STREAM(count_stream(fd, elsewhere, DDR_READS));
	EXPECT_EQ(0, time_waited(fd));
}

TEST_F(tile, bookings_survive_hotplug)
{
	int leaver = cpus[1], stayer = cpus[2], waiter = cpus[7];
	int leaving = hold(leaver, DDR_RFOS), staying = hold(stayer, MCDRAM_READS);
	int waiting = want(waiter, MCDRAM_RFOS);
	struct event_count count;

	ASSERT_LE(0, leaving);
	ASSERT_TRUE(waits(waiting, waiter));

	ASSERT_EQ(0, cpu_set_online(leaver, false));
	EXPECT_TRUE(gets_its_turn(waiting, waiter));

	ASSERT_EQ(0, cpu_set_online(leaver, true));
	EXPECT_NE(0, event_read(hold(leaver, DDR_READS), &count));
	EXPECT_STREAM(count_stream(staying, stayer, MCDRAM_READS));
	EXPECT_STREAM(count_stream(waiting, waiter, MCDRAM_RFOS));
}

static const uint64_t kinds[] = { DDR_READS, DDR_RFOS, MCDRAM_READS, MCDRAM_RFOS };

struct contender {
	pthread_t thread;
	int number;
	struct event_count count;
	int error;
};

/* Makes every kind of traffic but the one that it counts, and keeps changing its CPU. */
static void *contend(void *argument)
{
	struct contender *me = argument;
	uint64_t mine = kinds[me->number % ARRAY_SIZE(kinds)];
	int fd = start_for_self(offcore_event(OFFCORE_0, mine), -1);

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		pin_to_cpu(cpus[(me->number + i) % TILE_THREADS]);
		if (kinds[i] != mine)
			stream(kinds[i]);
	}
	me->error = event_read(fd, &me->count);
	return NULL;
}

TEST_F(tile, no_thread_counts_with_anothers_value)
{
	struct contender contenders[TILE_THREADS];
	uint64_t time_running = 0;

	for (int i = 0; i < TILE_THREADS; i++) {
		contenders[i] = (struct contender){ .number = i };
		ASSERT_EQ(0, pthread_create(&contenders[i].thread, NULL, contend, &contenders[i]));
	}
	for (int i = 0; i < TILE_THREADS; i++) {
		pthread_join(contenders[i].thread, NULL);
		ASSERT_EQ(0, contenders[i].error);
		EXPECT_NO_STREAM(contenders[i].count.value);
		time_running += contenders[i].count.time_running;
	}
	EXPECT_NE(0, time_running);
}

TEST_HARNESS_MAIN
