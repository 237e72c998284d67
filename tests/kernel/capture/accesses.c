// SPDX-License-Identifier: GPL-2.0
/* A sample costs one register read, as counted by the model's meter. */
#include "harness.h"
#include "lib/capture.h"

/* The first sample reads both halves twice, and one after a pause reads both once. */
static size_t extra_reads(const struct capture *capture)
{
	size_t count = 3;

	for (size_t i = 1; i < capture->nr_records; i++)
		count += capture_word(capture, i, 0) - capture_word(capture, i - 1, 0) >=
			 4ULL * capture->setup.tsc_khz;
	return count;
}

static __u64 accesses_of_a_run(struct capture *capture)
{
	__u64 before = model_meter(METER_ACCESSES);

	return capture_run(capture) ? 0 : model_meter(METER_ACCESSES) - before;
}

TEST(a_cha_sample_is_one_register_read)
{
	struct capture capture;
	__u64 accesses;

	SKIP_UNLESS(model_has_setting("meter=on"), "needs phivm --set meter=on");
	ASSERT_EQ(0, capture_open(&capture, 10 * USEC, 50 * MSEC));
	ASSERT_EQ(0, capture_add_chas(&capture, "event=0x11,umask=0x1"));
	ASSERT_EQ(0, capture_set_up(&capture));
	accesses = accesses_of_a_run(&capture);
	EXPECT_GT(accesses, 0ULL);
	EXPECT_EQ(capture.nr_records * CHAS, accesses);
}

TEST(an_edc_sample_is_one_register_read)
{
	struct capture capture;
	__u64 accesses;

	SKIP_UNLESS(model_has_setting("meter=on"), "needs phivm --set meter=on");
	ASSERT_EQ(0, capture_open(&capture, 10 * USEC, 200 * MSEC));
	ASSERT_EQ(0, capture_add(&capture, "uncore_edc_eclk_3", "event=0x1,umask=0x1"));
	ASSERT_EQ(0, capture_set_up(&capture));
	accesses = accesses_of_a_run(&capture);
	EXPECT_GT(accesses, 0ULL);
	EXPECT_EQ(capture.nr_records + extra_reads(&capture), accesses);
}

TEST_HARNESS_MAIN
