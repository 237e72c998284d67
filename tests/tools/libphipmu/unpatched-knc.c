// SPDX-License-Identifier: GPL-2.0
/* Mainline's own Knights Corner driver, whose second counter stays at 0. */
#include "harness.h"
#include "lib/measure.h"

#define WATCHDOG	"/proc/sys/kernel/nmi_watchdog"
#define FIRST_SELECT	0x28
#define SELECT_ENABLE	(1 << 22)

#define EXPECT_REFUSAL(call)							\
	do {									\
		EXPECT_EQ(-EOPNOTSUPP, call);					\
		EXPECT_NE(NULL, strstr(phipmu_error(), "second counter"));	\
	} while (0)

TEST(counts_one_event_and_refuses_a_second)
{
	struct phipmu *set, *other;
	uint64_t counts[2];

	SKIP_UNLESS_MODEL();
	ASSERT_EQ(0, drop_privileges());
	EXPECT_REFUSAL(phipmu_open(LOOP_EVENTS, &set));
	EXPECT_REFUSAL(phipmu_open("r10cb,r10f0", &set));
	EXPECT_REFUSAL(phipmu_regions_open(LOOP_EVENTS));

	ASSERT_OK(phipmu_open("branches,page-faults", &set));
	EXPECT_REFUSAL(phipmu_open("instructions", &other));
	ASSERT_LE(0, count_loop(set, TURNS, counts));
	EXPECT_LE(counts[0] - TURNS * LOOP_BRANCHES, slack());
	phipmu_close(set);

	/* These take turns on the first counter. */
	ASSERT_OK(phipmu_open("r10cb,LLC-stores", &set));
}

TEST(refuses_one_event_beside_the_watchdog)
{
	struct phipmu *set;
	uint64_t select = 0;

	SKIP_UNLESS_MODEL();
	/* Linux 3.10 from kernel.org starts it only after it has been stopped. */
	ASSERT_LE(0, file_write("0", WATCHDOG));
	ASSERT_LE(0, file_write("1", WATCHDOG));
	/* Old kernels leave the work to a thread. */
	while (!(select & SELECT_ENABLE)) {
		usleep(10000);
		ASSERT_EQ(0, msr_read(0, FIRST_SELECT, &select));
	}
	EXPECT_REFUSAL(phipmu_open("branches", &set));
	EXPECT_LE(0, file_write("0", WATCHDOG));
}

TEST_HARNESS_MAIN
