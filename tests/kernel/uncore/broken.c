// SPDX-License-Identifier: GPL-2.0
/* The model's faults that take a box away, from the start or in the middle of a count. */
#include <errno.h>

#include "harness.h"
#include "lib/box.h"

FIXTURE(missing) {
	struct box box;
};

FIXTURE_VARIANT(missing) {
	const char *fault;
	const struct box_type *type;
	int number;
	const char *message;
};

FIXTURE_VARIANT_ADD(missing, memory_channel) {
	"absent-box=imc_2", &imc, 2, "uncore_imc_2 is absent"
};

FIXTURE_VARIANT_ADD(missing, all_msrs) {
	"absent-box=cha_7", &cha, 7, "uncore_cha_7 does not answer, not registered"
};

FIXTURE_VARIANT_ADD(missing, one_msr) {
	"msr-fault=0xe0c", &cha, 1, "uncore_cha_1 does not answer, not registered"
};

FIXTURE_VARIANT_ADD(missing, extended_config_space) {
	"no-extended-config=edc_uclk_3", &edc_uclk, 3,
	"uncore_edc_uclk_3 does not answer, not registered"
};

FIXTURE_SETUP(missing)
{
	SKIP_UNLESS(model_has_fault(variant->fault), "needs --fault %s", variant->fault);
	self->box = box_of(variant->type, variant->number);
}

FIXTURE_TEARDOWN(missing)
{
}

TEST_F(missing, the_box_is_left_out_and_renumbers_nothing)
{
	struct box next = box_of(variant->type, variant->number + 1);

	EXPECT_FALSE(box_exists(&self->box));
	EXPECT_TRUE(driver_said(variant->message));
	if (variant->type->pci_id)
		EXPECT_LE(box_config_size(&self->box), 256);

	EXPECT_TRUE(count_rises(box_start(&next, CLOCK)));
	EXPECT_GE(box_busy_counter(&next), 0);
}

FIXTURE(dying) {
	struct box box;
};

FIXTURE_VARIANT(dying) {
	const char *fault;
	const struct box_type *type;
	int open_error;
};

FIXTURE_VARIANT_ADD(dying, all_ones) { "all-ones=edc_eclk_0", &edc_eclk, -EIO };
/* The counter that a lone event gets. Opening does not touch it. */
FIXTURE_VARIANT_ADD(dying, faulting_msr) { "late-msr-fault=0xe0b", &cha, 0 };

FIXTURE_SETUP(dying)
{
	SKIP_UNLESS(model_has_fault(variant->fault), "needs --fault %s", variant->fault);
	self->box = box_of(variant->type, 0);
	ASSERT_EQ(0, pin_to_cpu(box_cpu(&self->box)));
	set_late_faults(false);
}

FIXTURE_TEARDOWN(dying)
{
	if (on_model())
		set_late_faults(false);
}

TEST_F(dying, a_failed_read_is_not_a_count)
{
	struct box neighbour = box_of(variant->type, 2);
	int fd = box_start(&self->box, SILENT);
	int bystander = box_start(&neighbour, CLOCK);
	struct event_count count;

	box_advance_counter(&self->box, box_busy_counter(&self->box), 42);
	ASSERT_EQ(42, event_value(fd));

	set_late_faults(true);
	ASSERT_EQ(0, event_read(fd, &count));
	EXPECT_EQ(42, count.value);
	EXPECT_EQ(0, count.time_running);
	EXPECT_TRUE(read_comes_to_fail(fd));
	EXPECT_TRUE(count_rises(bystander));

	/* Its count has a hole, whereas a new event is whole. */
	set_late_faults(false);
	ASSERT_EQ(0, event_enable(fd));
	EXPECT_TRUE(read_comes_to_fail(fd));
	EXPECT_TRUE(count_rises(box_start(&self->box, CLOCK)));
}

/* As perf stat does it. */
TEST_F(dying, the_read_after_disabling_fails)
{
	int fd = box_start(&self->box, CLOCK);
	struct event_count count;
	char message[96];

	set_late_faults(true);
	ASSERT_EQ(0, event_disable(fd));
	EXPECT_EQ(-ENODATA, event_read(fd, &count));

	snprintf(message, sizeof(message), "%s stopped answering", self->box.pmu);
	EXPECT_TRUE(driver_said(message));
}

/* On the CHA the leader has counter 0, so only the member's register fails. */
TEST_F(dying, a_group_fails_with_its_member)
{
	int leader = box_start(&self->box, "event=0x11");
	int member = box_open(&self->box, leader, CLOCK);

	ASSERT_TRUE(count_rises(member));
	set_late_faults(true);
	EXPECT_TRUE(read_comes_to_fail(member));
	EXPECT_TRUE(read_comes_to_fail(leader));
}

TEST_F(dying, a_new_event_fails)
{
	int fd;

	set_late_faults(true);
	fd = box_open(&self->box, -1, CLOCK);
	if (variant->open_error) {
		EXPECT_EQ(variant->open_error, fd);
		return;
	}
	ASSERT_EQ(0, event_enable(fd));
	EXPECT_TRUE(read_comes_to_fail(fd));
}

TEST_HARNESS_MAIN
