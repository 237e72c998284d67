// SPDX-License-Identifier: GPL-2.0
/* What the random events meet only now and then: a group that straddles CPU hotplug. */
#include "harness.h"

TEST(takes_no_new_member)
{
	struct perf_event_attr attr;
	int leader;

	SKIP_UNLESS_MODEL();
	event_init(&attr, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS);
	leader = event_open(&attr, -1, 1, -1);
	ASSERT_GE(event_open(&attr, -1, 1, leader), 0);

	ASSERT_EQ(0, cpu_set_online(1, false));
	ASSERT_EQ(0, cpu_set_online(1, true));
	EXPECT_EQ(-ENODEV, event_open(&attr, -1, 1, leader));
}

TEST_HARNESS_MAIN
