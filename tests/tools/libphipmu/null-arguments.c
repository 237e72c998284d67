// SPDX-License-Identifier: GPL-2.0
/* No call crashes on a NULL. */
#include "harness.h"
#include "lib/measure.h"

#define EXPECT_REFUSED(call, argument)						\
	do {									\
		EXPECT_EQ(-EINVAL, call);					\
		EXPECT_STREQ("the argument '" argument "' is NULL", phipmu_error()); \
	} while (0)

TEST(sets_refuse_null)
{
	struct phipmu_count full;
	struct phipmu *set;
	uint64_t count;

	SKIP_UNLESS_PHI();
	EXPECT_EQ(-EINVAL, phipmu_open(NULL, &set));
	EXPECT_REFUSED(phipmu_open("branches", NULL), "out");
	ASSERT_OK(phipmu_open("branches", &set));
	EXPECT_REFUSED(phipmu_read(NULL, &count), "set");
	EXPECT_REFUSED(phipmu_read(set, NULL), "counts");
	EXPECT_REFUSED(phipmu_read_full(NULL, &full), "set");
	EXPECT_REFUSED(phipmu_read_full(set, NULL), "counts");
	EXPECT_REFUSED(phipmu_start(NULL), "set");
	EXPECT_REFUSED(phipmu_stop(NULL), "set");
	EXPECT_REFUSED(phipmu_size(NULL), "set");
	EXPECT_EQ(NULL, phipmu_event_name(NULL, 0));
	phipmu_close(NULL);
	phipmu_close(set);
}

TEST(regions_refuse_null_and_stay_paired)
{
	SKIP_UNLESS_PHI();
	ASSERT_OK(phipmu_regions_open("branches"));
	ASSERT_OK(phipmu_region_begin("outer"));
	EXPECT_REFUSED(phipmu_region_begin(NULL), "name");
	EXPECT_REFUSED(phipmu_regions_report(NULL), "out");
	EXPECT_REFUSED(phipmu_region_end(NULL), "name");
	EXPECT_REFUSED(phipmu_regions_report_csv(NULL), "out");
	EXPECT_REFUSED(phipmu_regions_visit(NULL, NULL), "visit");
	ASSERT_OK(phipmu_region_end("outer"));
	phipmu_regions_close();
}

TEST_HARNESS_MAIN
