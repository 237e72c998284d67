// SPDX-License-Identifier: GPL-2.0
/* The model's faults that change the state in which a box is found. */
#include "each_type.h"

#define MSR_GLOBAL_CONTROL	0x700
#define GLOBAL_FROZEN		(1ULL << 63)
#define GLOBAL_RELEASE		(1ULL << 61)
#define BOX_FROZEN		0x10100
#define RUNNING_FROM		0x123456789a
#define BELOW_THE_EDGE		256

/* Before the fixtures' tests, which use the boxes. */
TEST(a_global_freeze_lasts_until_a_box_is_used)
{
	struct box box = box_of(&pcu, 0);
	uint64_t control;
	int fd;

	SKIP_UNLESS(model_has_fault("global-freeze"), "needs --fault global-freeze");
	fd = box_open(&box, -1, CLOCK);
	ASSERT_EQ(0, msr_read(0, MSR_GLOBAL_CONTROL, &control));
	EXPECT_EQ(GLOBAL_FROZEN, control);

	ASSERT_EQ(0, event_enable(fd));
	ASSERT_EQ(0, msr_read(0, MSR_GLOBAL_CONTROL, &control));
	EXPECT_EQ(0, control & GLOBAL_FROZEN);
	EXPECT_TRUE(count_rises(fd));
}

TEST(a_frozen_box_is_released_without_its_neighbour)
{
	struct box box = box_of(&imc, 0), neighbour = box_of(&imc, 1);

	SKIP_UNLESS(model_has_fault("boxes-frozen"), "needs --fault boxes-frozen");
	EXPECT_EQ(BOX_FROZEN, box_read(&box, imc.control));
	EXPECT_TRUE(count_rises(box_start(&box, CLOCK)));
	EXPECT_EQ(BOX_FROZEN, box_read(&neighbour, imc.control));
}

TEST(a_running_box_adds_nothing_to_a_new_event)
{
	SKIP_UNLESS(model_has_fault("boxes-running"), "needs --fault boxes-running");
	for (const struct box_type *const *type = box_types; *type; type++) {
		struct box box = box_of(*type, 0);
		int fd;

		EXPECT_EQ(SELECT_ENABLE, box_select(&box, 0));
		fd = box_start(&box, SILENT);
		EXPECT_EQ(0, box_select(&box, 0));
		EXPECT_EQ(0, event_value(fd));
		if ((*type)->fixed_control) {
			EXPECT_EQ(0, box_select(&box, FIXED_COUNTER));
			EXPECT_LT(event_value(box_start(&box, FIXED_CLOCK)), RUNNING_FROM);
		}
	}
}

TEST(a_running_box_keeps_no_old_filter)
{
	struct box box = box_of(&cha, 1);

	SKIP_UNLESS(model_has_fault("boxes-running"), "needs --fault boxes-running");
	EXPECT_EQ(0x23000001ff, cha_filters(&box));
	box_start(&box, "tor_inserts_all");
	EXPECT_EQ(0x3b001c0000, cha_filters(&box));
}

/* As LIKWID leaves the uncore after each run. This uses a box, so it follows those above. */
TEST(a_global_freeze_between_two_uses_is_released_too)
{
	struct box box = box_of(&pcu, 0);

	SKIP_UNLESS_KNL();
	close(box_start(&box, CLOCK));
	ASSERT_EQ(0, msr_write(0, MSR_GLOBAL_CONTROL, GLOBAL_FROZEN));
	EXPECT_TRUE(count_rises(box_start(&box, CLOCK)));
	EXPECT_EQ(0, msr_write(0, MSR_GLOBAL_CONTROL, GLOBAL_RELEASE));
}

/* The clock passes the edge at once. With "carry", a read of the halves then tears. */
static void expect_exact_count(struct __test_metadata *_metadata, const struct box *box,
			       const char *terms, int counter)
{
	uint64_t edge = model_has_fault("near-wrap") ? COUNTER_WRAP : HALF_WRAP;
	uint64_t first, last;
	int fd;

	box_set_counter(box, counter, 0);
	fd = box_start(box, "%s", terms);
	usleep(1000);
	first = event_value(fd);
	ASSERT_EQ(0, event_disable(fd));
	last = event_value(fd);
	close(fd);

	EXPECT_GT(first, BELOW_THE_EDGE);
	EXPECT_LE(first, last);
	EXPECT_EQ((box_counter(box, counter) - (edge - BELOW_THE_EDGE)) % COUNTER_WRAP, last);
}

TEST_F(each_type, a_counter_that_starts_below_an_edge_is_exact)
{
	SKIP_UNLESS(model_has_fault("near-wrap") || model_has_fault("carry"),
		    "needs --fault near-wrap or carry");
	expect_exact_count(_metadata, &self->box, CLOCK, variant->type->nr_counters - 1);
	if (variant->type->fixed_control)
		expect_exact_count(_metadata, &self->box, FIXED_CLOCK, FIXED_COUNTER);
}

TEST_HARNESS_MAIN
