// SPDX-License-Identifier: GPL-2.0
/* Named regions. */
#include <pthread.h>
#include <sys/resource.h>

#include "harness.h"
#include "lib/measure.h"

#define THREADS		272
#define MAX_REGIONS	1024
/* In instructions, with two events. */
#define PAIR_COST	600

struct row {
	char name[128];
	int depth, thread;
	uint64_t calls, counts[2], multiplexed;
};

static struct row rows[2 * MAX_REGIONS];
static int row_count;

static int keep_row(const struct phipmu_region *region, void *data)
{
	struct row *row = &rows[row_count++];

	(void)data;
	*row = (struct row) {
		.depth = region->depth,
		.thread = region->thread,
		.calls = region->calls,
		.counts = { region->counts[0], region->counts[1] },
		.multiplexed = region->multiplexed,
	};
	strcpy(row->name, region->name);
	return 0;
}

static int collect(void)
{
	row_count = 0;
	return phipmu_regions_visit(keep_row, NULL) ?: row_count;
}

static int loop_in(const char *name, uint64_t turns)
{
	int error = phipmu_region_begin(name);

	known_loop(turns);
	return error | phipmu_region_end(name);
}

static char *report(void)
{
	char *text;
	size_t size;
	FILE *out = open_memstream(&text, &size);
	int error = phipmu_regions_report(out);

	fclose(out);
	return error ? "" : text;
}

FIXTURE(regions) {
	int files;
};

FIXTURE_SETUP(regions)
{
	struct rlimit limit;

	SKIP_UNLESS_PHI();
	/* Too few for the threads, until the library raises it. */
	getrlimit(RLIMIT_NOFILE, &limit);
	limit.rlim_cur = THREADS;
	ASSERT_EQ(0, setrlimit(RLIMIT_NOFILE, &limit));
	if (!geteuid())
		ASSERT_EQ(0, drop_privileges());
	self->files = open_files();
	ASSERT_OK(phipmu_regions_open(LOOP_EVENTS));
}

FIXTURE_TEARDOWN(regions)
{
	phipmu_regions_close();
	if (!_metadata->skip)
		EXPECT_EQ(self->files, open_files());
}

TEST_F(regions, nest_and_add_up)
{
	ASSERT_OK(phipmu_region_begin("outer"));
	known_loop(TURNS);
	ASSERT_OK(loop_in("inner", 2 * TURNS));
	ASSERT_OK(loop_in("inner", 3 * TURNS));
	ASSERT_OK(phipmu_region_end("outer"));
	ASSERT_OK(loop_in("inner", 4 * TURNS));

	ASSERT_EQ(6, collect());
	EXPECT_STREQ("outer", rows[0].name);
	EXPECT_LOOP(rows[0].counts, 6 * TURNS);
	EXPECT_STREQ("inner", rows[1].name);
	EXPECT_EQ(1, rows[1].depth);
	EXPECT_EQ(2, rows[1].calls);
	EXPECT_LOOP(rows[1].counts, 5 * TURNS);
	EXPECT_EQ(0, rows[2].depth);
	EXPECT_LOOP(rows[2].counts, 4 * TURNS);
	EXPECT_EQ(0, rows[2].thread);
	EXPECT_EQ(getpid(), rows[3].thread);
	EXPECT_EQ(0, rows[0].multiplexed);
}

static pthread_barrier_t all_started;

static void *work_in_thread(void *number)
{
	long error = loop_in("work", 1000 * (long)number);

	pthread_barrier_wait(&all_started);
	return (void *)(error | loop_in("work", 1000 * (long)number));
}

TEST_F(regions, keep_272_threads_apart)
{
	uint64_t sum = 0;
	pthread_t threads[THREADS];
	bool seen[THREADS + 1] = { false };
	void *error;

	pthread_barrier_init(&all_started, NULL, THREADS);
	for (long i = 0; i < THREADS; i++)
		ASSERT_EQ(0, pthread_create(&threads[i], NULL, work_in_thread, (void *)(i + 1)));
	for (int i = 0; i < THREADS; i++) {
		ASSERT_EQ(0, pthread_join(threads[i], &error));
		ASSERT_EQ(NULL, error);
	}
	EXPECT_EQ(self->files + 2, open_files());

	ASSERT_EQ(1 + THREADS, collect());
	for (int i = 1; i <= THREADS; i++) {
		uint64_t number = rows[i].counts[1] / 2000;

		ASSERT_LE(number, THREADS);
		EXPECT_FALSE(seen[number]);
		seen[number] = true;
		EXPECT_LOOP(rows[i].counts, 2000 * number);
		sum += rows[i].counts[0];
	}
	EXPECT_EQ(2 * THREADS, rows[0].calls);
	EXPECT_EQ(sum, rows[0].counts[0]);
}

static pthread_key_t late_key;

static void count_while_ending(void *unused)
{
	(void)unused;
	loop_in("late", TURNS);
}

static void *work_and_end(void *value)
{
	pthread_setspecific(late_key, value);
	return (void *)(long)loop_in("work", TURNS);
}

TEST_F(regions, count_in_a_threads_destructor)
{
	pthread_t thread;

	ASSERT_EQ(0, pthread_key_create(&late_key, count_while_ending));
	ASSERT_EQ(0, pthread_create(&thread, NULL, work_and_end, self));
	ASSERT_EQ(0, pthread_join(thread, NULL));
	EXPECT_EQ(self->files + 2, open_files());
	ASSERT_EQ(4, collect());
	EXPECT_STREQ("late", rows[1].name);
	EXPECT_LOOP(rows[1].counts, TURNS);
}

#ifndef __SANITIZE_ADDRESS__
TEST_F(regions, begin_and_end_cheaply)
{
	SKIP_UNLESS_MODEL();
	ASSERT_OK(phipmu_region_begin("outer"));
	for (int i = 0; i < 1000; i++) {
		phipmu_region_begin("inner");
		phipmu_region_end("inner");
	}
	ASSERT_OK(phipmu_region_end("outer"));
	ASSERT_EQ(4, collect());
	TH_LOG("%lu instructions for a pair", rows[0].counts[0] / 1000);
	EXPECT_EQ(1000, rows[1].calls);
	EXPECT_LE(rows[0].counts[0] / 1000, PAIR_COST);
}
#endif

TEST_F(regions, start_afresh_after_fork)
{
	int status;

	ASSERT_OK(loop_in("before", TURNS));
	ASSERT_OK(phipmu_region_begin("around"));
	if (!fork()) {
		if (phipmu_region_end("around") != -EINVAL || loop_in("child", 3 * TURNS))
			_exit(1);
		_exit(collect() != 2 || strcmp(rows[0].name, "child") ||
		      rows[0].counts[1] - 3 * TURNS > slack());
	}
	wait(&status);
	EXPECT_EQ(0, status);
	ASSERT_OK(phipmu_region_end("around"));
	ASSERT_EQ(4, collect());
	EXPECT_LE(rows[1].counts[1], slack());
}

TEST_F(regions, refuse_to_end_out_of_order)
{
	EXPECT_EQ(-EINVAL, phipmu_region_end("nothing"));
	ASSERT_OK(phipmu_region_begin("outer"));
	ASSERT_OK(phipmu_region_begin("inner"));
	EXPECT_EQ(-EINVAL, phipmu_region_end("outer"));
	EXPECT_STREQ("'outer' ends inside 'inner'", phipmu_error());
	ASSERT_OK(phipmu_region_end("inner"));
	ASSERT_OK(phipmu_region_end("outer"));
	EXPECT_EQ(-EBUSY, phipmu_regions_open("cycles"));
}

TEST_F(regions, stay_paired_past_their_limits)
{
	char name[129] = "";

	for (int depth = 0; depth < MAX_REGIONS + 2; depth++)
		ASSERT_EQ(depth < MAX_REGIONS ? 0 : -ENOSPC, phipmu_region_begin("recursion"));
	for (int depth = MAX_REGIONS + 1; depth >= 0; depth--)
		ASSERT_EQ(depth < MAX_REGIONS ? 0 : -ENOSPC, phipmu_region_end("recursion"));
	memset(name, 'x', sizeof(name) - 1);
	EXPECT_EQ(-ENAMETOOLONG, phipmu_region_begin(name));
	EXPECT_EQ(-ENOSPC, phipmu_region_end(name));
	ASSERT_OK(loop_in("recursion", 1));
	ASSERT_EQ(2 * MAX_REGIONS, collect());
	EXPECT_EQ(2, rows[0].calls);
}

TEST_F(regions, print_a_report)
{
	char expected[512];

	ASSERT_OK(phipmu_region_begin("solve %s"));
	ASSERT_OK(loop_in("step", TURNS));
	ASSERT_OK(phipmu_region_end("solve %s"));
	ASSERT_EQ(4, collect());
	snprintf(expected, sizeof(expected),
		 "thread   region        calls     instructions         branches\n"
		 "all      solve %%s          1  %15lu  %15lu\n"
		 "all        step            1  %15lu  %15lu\n"
		 "user mode only: instructions, branches\n",
		 rows[0].counts[0], rows[0].counts[1], rows[1].counts[0], rows[1].counts[1]);
	EXPECT_STREQ(expected, report());
}

TEST_F(regions, mark_multiplexed_counts)
{
	phipmu_regions_close();
	EXPECT_EQ(-EINVAL, phipmu_region_begin("closed"));
	setenv("PHIPMU_EVENTS", "branches,branches,branches", 1);
	ASSERT_OK(phipmu_regions_open(NULL));
	ASSERT_OK(phipmu_region_begin("shared"));
	spin_past_a_tick();
	ASSERT_OK(phipmu_region_end("shared"));
	ASSERT_EQ(2, collect());
	EXPECT_NE(0, rows[0].multiplexed);
	EXPECT_NE(NULL, strstr(report(), "> multiplexed"));
}

TEST_HARNESS_MAIN
