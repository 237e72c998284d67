// SPDX-License-Identifier: GPL-2.0
/* Reading counters in user space, through the mmap page. */
#include "lib/fixture.h"
#include "lib/page.h"

#define MOST_ROUNDS 2000

static struct perf_event_mmap_page *start_and_map(int fd)
{
	event_enable(fd);
	return page_map(fd);
}

/* Between two read() calls, RDPMC must give a value between theirs. */
static void expect_like_read(struct __test_metadata *_metadata, int fd,
			     struct perf_event_mmap_page *page)
{
	uint64_t before = event_value(fd), count;

	ASSERT_TRUE(page_allows_rdpmc(page));
	ASSERT_TRUE(page_read(page, &count));
	EXPECT_BETWEEN(before + 1, event_value(fd) - 1, count);
}

TEST_F(knc, a_new_page_allows_rdpmc_and_gives_the_width)
{
	struct perf_event_mmap_page *page = start_and_map(user_event_open(INSTRUCTIONS, -1));

	EXPECT_TRUE(page_allows_rdpmc(page));
	EXPECT_EQ(COUNTER_BITS, page->pmc_width);
	EXPECT_BETWEEN(1, COUNTERS, page->index);
}

TEST_F(knc, a_user_reads_both_counters_on_each_cpu)
{
	struct perf_event_mmap_page *pages[COUNTERS];
	int fds[COUNTERS];

	ASSERT_EQ(0, drop_privileges());
	for (int i = 0; i < COUNTERS; i++) {
		fds[i] = user_event_open(i ? BRANCHES : INSTRUCTIONS, -1);
		pages[i] = start_and_map(fds[i]);
	}
	for (int cpu = 0; cpu < 2; cpu++) {
		ASSERT_EQ(0, pin_to_cpu(cpu));
		known_loop(TURNS);
		for (int i = 0; i < COUNTERS; i++)
			expect_like_read(_metadata, fds[i], pages[i]);
	}
}

TEST_F(knc, rdpmc_follows_a_reset)
{
	int fd = user_event_open(INSTRUCTIONS, -1);
	struct perf_event_mmap_page *page = start_and_map(fd);

	known_loop(TURNS);
	ASSERT_EQ(0, event_reset(fd));
	expect_like_read(_metadata, fd, page);
}

TEST_F(knc, a_stopped_event_names_no_counter_and_keeps_its_count)
{
	int fd = user_event_open(INSTRUCTIONS, -1);
	struct perf_event_mmap_page *page = page_map(fd);
	uint64_t count;

	run_enabled(fd, TURNS);
	EXPECT_FALSE(page_read(page, &count));
	EXPECT_EQ(event_value(fd), count);
}

TEST_F(knc, a_software_event_names_no_counter)
{
	struct perf_event_attr attr;

	event_init(&attr, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS);
	EXPECT_EQ(0, start_and_map(event_open(&attr, 0, -1, -1))->index);
}

TEST_F(knc, the_page_shows_multiplexing_without_a_read)
{
	struct perf_event_mmap_page *page;
	bool seen = false;

	page = start_and_map(user_event_open(L2_READ_FROM_MEMORY, -1));
	ASSERT_EQ(0, pin_to_cpu(1));
	EXPECT_EQ(page->time_enabled, page->time_running);

	ASSERT_EQ(0, event_enable(user_event_open(L2_WRITE_FROM_MEMORY, -1)));
	for (int round = 0; round < MOST_ROUNDS && !seen; round++) {
		uint32_t sequence = page->lock;

		reread_page();
		seen = page->index && page->time_running < page->time_enabled;
		reread_page();
		seen &= page->lock == sequence;
		known_loop(TURNS);
	}
	EXPECT_TRUE(seen);
}

TEST_HARNESS_MAIN
