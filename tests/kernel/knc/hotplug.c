// SPDX-License-Identifier: GPL-2.0
/* A CPU that has been offline. */
#include "lib/fixture.h"
#include "lib/page.h"

#define PERIOD 5003

static void replug(struct __test_metadata *_metadata)
{
	ASSERT_EQ(0, cpu_set_online(1, false));
	ASSERT_EQ(0, cpu_set_online(1, true));
	ASSERT_EQ(0, pin_to_cpu(1));
}

#define SKIP_UNLESS_HOTPLUG() \
	SKIP_UNLESS(!access("/sys/devices/system/cpu/cpu1/online", W_OK), "needs CPU hotplug")

TEST_F(knc, a_task_counts_and_samples_across_hotplug)
{
	struct perf_event_mmap_page *page;
	struct perf_event_attr attr;
	uint64_t count;
	int fd;

	SKIP_UNLESS_HOTPLUG();
	attr = user_event(PERF_TYPE_RAW, BRANCHES);
	attr.sample_period = PERIOD;
	attr.sample_type = SAMPLE_FIELDS;
	fd = event_open(&attr, 0, -1, -1);
	page = page_map(fd);

	ASSERT_EQ(0, pin_to_cpu(1));
	ASSERT_EQ(0, event_enable(fd));
	known_loop(TURNS);
	replug(_metadata);
	known_loop(TURNS);

	ASSERT_TRUE(page_allows_rdpmc(page));
	ASSERT_TRUE(page_read(page, &count));
	EXPECT_BETWEEN(2 * TURNS, 2 * TURNS + 2 * OVERHEAD, count);
	ASSERT_EQ(0, event_disable(fd));
	EXPECT_EQ(event_value(fd) / PERIOD, page_samples(page).total);
}

TEST_F(knc, a_cpu_goes_offline_with_an_event_on_it)
{
	int fd;

	SKIP_UNLESS_HOTPLUG();
	ASSERT_EQ(0, event_enable(user_event_open_on_cpu(CYCLES, 1)));
	replug(_metadata);
	fd = user_event_open(INSTRUCTIONS, -1);
	EXPECT_COUNT(loop_count(fd, user_event_open(BRANCHES, fd)), TURNS * LOOP_BRANCHES);
}

TEST_F(knc, a_group_that_is_closed_while_its_cpu_is_offline_frees_both_counters)
{
	struct perf_event_attr attr;
	int leader, member;

	SKIP_UNLESS_HOTPLUG();
	leader = user_event_open_on_cpu(CYCLES, 1);
	attr = user_event(PERF_TYPE_RAW, INSTRUCTIONS);
	attr.disabled = 0;
	member = event_open(&attr, -1, 1, leader);
	ASSERT_GE(member, 0);
	ASSERT_EQ(0, event_enable(leader));

	ASSERT_EQ(0, cpu_set_online(1, false));
	close(member);
	close(leader);
	ASSERT_EQ(0, cpu_set_online(1, true));
	ASSERT_EQ(0, pin_to_cpu(1));

	leader = user_event_open(INSTRUCTIONS, -1);
	member = user_event_open(BRANCHES, leader);
	EXPECT_COUNT(loop_count(leader, leader), TURNS * LOOP_INSTRUCTIONS);
	EXPECT_COUNT(loop_count(leader, member), TURNS * LOOP_BRANCHES);
}

TEST_F(knc, coming_online_clears_what_a_script_left)
{
	SKIP_UNLESS_HOTPLUG();
	/* Both counters paused by SPFLT, as they are after an interrupted tool. */
	ASSERT_EQ(0, msr_write(1, MSR_SPFLT, 3));
	ASSERT_EQ(0, msr_write(1, MSR_SELECT(1), CYCLES | SELECT_USER | SELECT_ENABLE));
	replug(_metadata);
	EXPECT_EQ(0, msr_value(1, MSR_SPFLT));
	EXPECT_EQ(0, msr_value(1, MSR_SELECT(1)));
	EXPECT_EQ(0, msr_write(1, MSR_SPFLT, 0));
}

TEST_HARNESS_MAIN
