// SPDX-License-Identifier: GPL-2.0
/* The model adds 2^20 for each event here, so that a short loop takes a counter round and round. */
#include "harness.h"
#include "lib/measure.h"

#define SCALE		(1ULL << 20)
#define STEP_TURNS	1000
#define COUNTER_RANGE	(1ULL << 40)

TEST(never_jumps_as_the_counter_wraps)
{
	struct phipmu *set;
	uint64_t last[2], now[2];

	SKIP_UNLESS(model_has_setting("core-scale=1048576"), "needs the model's core-scale");
	ASSERT_OK(phipmu_open(LOOP_EVENTS, &set));
	ASSERT_OK(phipmu_read(set, last));
	while (last[1] < 2 * COUNTER_RANGE) {
		known_loop(STEP_TURNS);
		ASSERT_OK(phipmu_read(set, now));
		ASSERT_GE(now[0] - last[0], STEP_TURNS * LOOP_INSTRUCTIONS * SCALE);
		ASSERT_LE(now[0] - last[0], (STEP_TURNS * LOOP_INSTRUCTIONS + OVERHEAD) * SCALE);
		ASSERT_GE(now[1] - last[1], STEP_TURNS * LOOP_BRANCHES * SCALE);
		ASSERT_LE(now[1] - last[1], (STEP_TURNS * LOOP_BRANCHES + OVERHEAD) * SCALE);
		memcpy(last, now, sizeof(last));
	}
	EXPECT_EQ(PHIPMU_RDPMC, flags_of(set));
}

TEST_HARNESS_MAIN
