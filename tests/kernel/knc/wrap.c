// SPDX-License-Identifier: GPL-2.0
/* Counts past 2^40. A card needs minutes for that, so the model scales each event up. */
#include "lib/fixture.h"
#include "lib/page.h"

#define SCALE		(1ULL << 24)
#define SKIP_UNLESS_SCALED() \
	SKIP_UNLESS(model_has_setting("core-scale=16777216"), "needs the model's core-scale")

TEST_F(knc, both_counters_are_exact_over_many_wraps)
{
	int instructions = user_event_open(INSTRUCTIONS, -1);
	int branches = user_event_open(BRANCHES, instructions);

	SKIP_UNLESS_SCALED();
	EXPECT_EQ(SCALE * TURNS * LOOP_INSTRUCTIONS, loop_count(instructions, instructions));
	EXPECT_EQ(SCALE * TURNS * LOOP_BRANCHES, loop_count(instructions, branches));
}

TEST_F(knc, rdpmc_never_jumps)
{
	int fd = user_event_open(INSTRUCTIONS, -1);
	struct perf_event_mmap_page *page = page_map(fd);
	uint64_t last = 0, count;

	SKIP_UNLESS_SCALED();
	ASSERT_EQ(0, event_enable(fd));
	ASSERT_TRUE(page_allows_rdpmc(page));
	while (last < 4 * COUNTER_MASK) {
		ASSERT_TRUE(page_read(page, &count));
		ASSERT_GT(count, last);
		ASSERT_LT(count - last, SCALE * OVERHEAD);
		last = count;
	}
}

TEST_F(knc, a_counting_event_writes_no_samples)
{
	int fd = user_event_open(INSTRUCTIONS, -1);
	struct perf_event_mmap_page *page = page_map(fd);

	SKIP_UNLESS_SCALED();
	run_enabled(fd, TURNS);
	EXPECT_GT(event_value(fd), COUNTER_MASK);
	EXPECT_EQ(0, page->data_head);
}

TEST_F(knc, a_period_may_be_longer_than_the_counter)
{
	struct perf_event_mmap_page *page;
	struct perf_event_attr attr;
	int fd;

	SKIP_UNLESS_SCALED();
	attr = user_event(PERF_TYPE_RAW, INSTRUCTIONS);
	attr.sample_period = 90000 * SCALE;
	attr.sample_type = SAMPLE_FIELDS;
	fd = event_open(&attr, 0, -1, -1);
	page = page_map(fd);
	run_enabled(fd, TURNS);
	EXPECT_EQ(TURNS * LOOP_INSTRUCTIONS / 90000, page_samples(page).total);
}

TEST_HARNESS_MAIN
