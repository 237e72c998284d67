// SPDX-License-Identifier: GPL-2.0
/* MPSS 3's own driver publishes a counter's index, although RDPMC would fault. */
#include "harness.h"
#include "lib/measure.h"

TEST(counts_a_loop_exactly_through_read)
{
	struct phipmu *set;
	uint64_t counts[2];

	SKIP_UNLESS_MODEL();
	ASSERT_EQ(0, drop_privileges());
	ASSERT_OK(phipmu_open(LOOP_EVENTS, &set));
	EXPECT_EQ(0, flags_of(set));
	ASSERT_OK(count_loop_exactly(set, TURNS, counts));
	EXPECT_EQ(TURNS * LOOP_INSTRUCTIONS, counts[0]);
	EXPECT_EQ(TURNS * LOOP_BRANCHES, counts[1]);
}

TEST_HARNESS_MAIN
