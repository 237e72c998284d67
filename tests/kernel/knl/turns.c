// SPDX-License-Identifier: GPL-2.0
/* A tile whose eight busy threads want more than two offcore values takes turns. */
#include <signal.h>

#include "harness.h"
#include "lib/knl.h"

#define VALUES		4
#define VISITS		1000
#define WINDOW_NS	4000000000ULL

/* Half is the most that each of four values can get. */
#define LEAST_PERCENT	20

static const uint64_t values[VALUES] = {
	READS | FROM_DDR, RFOS | FROM_DDR, READS | FROM_MCDRAM, RFOS | FROM_MCDRAM,
};

FIXTURE(turns) {
	int cpus[TILE_THREADS];
	pid_t loops[TILE_THREADS];
	int fds[VALUES][TILE_THREADS];
};

FIXTURE_SETUP(turns)
{
	SKIP_UNLESS_KNL();
	SKIP_UNLESS(cpus_of_tile(tile_of(0), self->cpus) == TILE_THREADS,
		    "needs a whole tile online");
	memset(self->fds, -1, sizeof(self->fds));
	for (int i = 0; i < TILE_THREADS; i++)
		self->loops[i] = start_loop_on(self->cpus[i], UINT64_MAX);
}

FIXTURE_TEARDOWN(turns)
{
	for (int i = 0; i < TILE_THREADS && self->loops[i] > 0; i++)
		kill(self->loops[i], SIGKILL);
}

static struct perf_event_attr counting(int value)
{
	struct perf_event_attr attr = offcore_event(OFFCORE_0, values[value]);

	attr.disabled = 0;
	return attr;
}

static struct event_count total_of(const int *fds)
{
	struct event_count total = {}, count;

	for (int i = 0; i < TILE_THREADS; i++) {
		if (fds[i] >= 0 && !event_read(fds[i], &count)) {
			total.time_enabled += count.time_enabled;
			total.time_running += count.time_running;
		}
	}
	return total;
}

/* The share of a window for which each value counted, over all the threads that want it. */
static void measure(FIXTURE_DATA(turns) * self, int percent[VALUES])
{
	struct event_count before[VALUES], after;

	for (int value = 0; value < VALUES; value++)
		before[value] = total_of(self->fds[value]);
	usleep(WINDOW_NS / 1000);
	for (int value = 0; value < VALUES; value++) {
		after = total_of(self->fds[value]);
		percent[value] = (after.time_running - before[value].time_running) * 100 /
				 (after.time_enabled - before[value].time_enabled ?: 1);
	}
	printf("# shares: %d %d %d %d %%\n", percent[0], percent[1], percent[2], percent[3]);
	fflush(stdout);
}

#define EXPECT_FAIR_SHARES()						\
	do {								\
		int percent[VALUES];					\
									\
		measure(self, percent);					\
		for (int value = 0; value < VALUES; value++)		\
			EXPECT_LE(LEAST_PERCENT, percent[value]);	\
	} while (0)

TEST_F(turns, every_cpu_wants_every_value)
{
	for (int value = 0; value < VALUES; value++) {
		for (int i = 0; i < TILE_THREADS; i++)
			self->fds[value][i] = start_on_cpu(counting(value), self->cpus[i], -1);
	}
	EXPECT_FAIR_SHARES();
}

TEST_F(turns, every_task_wants_every_value_in_its_own_order)
{
	for (int i = 0; i < TILE_THREADS; i++) {
		for (int step = 0; step < VALUES; step++) {
			int value = (i + step) % VALUES;
			struct perf_event_attr attr = counting(value);

			self->fds[value][i] = event_open(&attr, self->loops[i], -1, -1);
		}
	}
	EXPECT_FAIR_SHARES();
}

/* None of these threads has anything to rotate. */
TEST_F(turns, each_cpu_wants_one_value)
{
	for (int i = 0; i < TILE_THREADS; i++)
		self->fds[i % VALUES][i] = start_on_cpu(counting(i % VALUES), self->cpus[i], -1);
	EXPECT_FAIR_SHARES();
}

TEST_F(turns, a_group_gets_both_msrs_at_once)
{
	for (int i = 0; i < TILE_THREADS; i++) {
		struct perf_event_attr attr = offcore_event(OFFCORE_0, values[0]);
		int cpu = self->cpus[i];

		if (i % 2) {
			self->fds[2][i] = start_on_cpu(counting(2), cpu, -1);
			self->fds[3][i] = start_on_cpu(counting(3), cpu, -1);
			continue;
		}
		self->fds[0][i] = event_open(&attr, -1, cpu, -1);
		self->fds[1][i] = start_on_cpu(counting(1), cpu, self->fds[0][i]);
		event_enable(self->fds[0][i]);
	}
	EXPECT_FAIR_SHARES();
}

/* The other three share one MSR, on the pinned event's own thread too. */
TEST_F(turns, a_pinned_event_never_gives_way)
{
	struct perf_event_attr pinned = counting(0);
	int percent[VALUES];

	pinned.pinned = 1;
	self->fds[0][0] = start_on_cpu(pinned, self->cpus[0], -1);
	for (int value = 1; value < VALUES; value++) {
		for (int i = 0; i < TILE_THREADS; i++)
			self->fds[value][i] = start_on_cpu(counting(value), self->cpus[i], -1);
	}

	measure(self, percent);
	EXPECT_LE(99, percent[0]);
	for (int value = 1; value < VALUES; value++)
		EXPECT_LE(LEAST_PERCENT * 2 / 3, percent[value]);
}

/* The perf core takes every event off a CPU and puts it back, whenever a pinned one comes. */
TEST_F(turns, a_pinned_event_outlasts_the_perf_cores_reshuffles)
{
	struct perf_event_attr pinned = counting(0);
	struct perf_event_attr visitor = user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	struct event_count count;

	pinned.pinned = 1;
	visitor.pinned = 1;
	self->fds[0][0] = start_on_cpu(pinned, self->cpus[0], -1);
	for (int value = 1; value < VALUES; value++) {
		for (int i = 1; i < TILE_THREADS; i++)
			self->fds[value][i] = start_on_cpu(counting(value), self->cpus[i], -1);
	}

	ASSERT_EQ(0, pin_to_cpu(self->cpus[0]));
	for (int visit = 0; visit < VISITS; visit++)
		ASSERT_EQ(0, close(start_on_cpu(visitor, self->cpus[0], -1)));
	EXPECT_EQ(0, event_read(self->fds[0][0], &count));
}

TEST_HARNESS_MAIN
