// SPDX-License-Identifier: GPL-2.0
/* What reaches a CHA's filter registers, and who may share them. */
#include <errno.h>

#include "harness.h"
#include "lib/box.h"

#define TOR		"event=0x35,umask=0x31"
#define LOOKUP		"event=0x34,umask=0x11"
#define EVERYTHING	0x3b001c0000

FIXTURE(filters) {
	struct box box;
};

FIXTURE_SETUP(filters)
{
	SKIP_UNLESS_KNL();
	self->box = last_box_of(&cha);
}

FIXTURE_TEARDOWN(filters)
{
}

TEST_F(filters, each_field_reaches_its_bits)
{
	static const struct {
		const char *terms;
		uint64_t registers;
	} cases[] = {
		{ TOR,						EVERYTHING },
		{ LOOKUP,					EVERYTHING },
		{ "event=0x36,umask=0x31",			EVERYTHING },
		{ TOR ",config1=0x3b001c0000",			EVERYTHING },
		{ TOR ",filter_local",				EVERYTHING },
		{ TOR ",filter_local,filter_remote",		EVERYTHING },
		{ TOR ",filter_nm,filter_nnm",			EVERYTHING },
		{ TOR ",filter_nnm",				0x0000002b001c0000 },
		{ TOR ",filter_opc=0xfffff",			0x1ffffe33001c0000 },
		{ TOR ",filter_opc=0x202,filter_c6",		0x20040433001c0000 },
		{ TOR ",filter_opc=0x202,filter_nc",		0x40040433001c0000 },
		{ TOR ",filter_all_op,filter_isoc",		0x8000003b001c0000 },
		{ TOR ",filter_link",				0x0000003b001c1000 },
		{ LOOKUP ",filter_state=5",			0x0000003b00140000 },
		{ "event=0x3d,filter_state=2",			0x0000003b00080000 },
		{ "event=0x13,tid_en,filter_tid=0x1ff",		0x0000003b001c01ff },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		int fd;

		box_write(&self->box, 0xe05, 0);
		box_write(&self->box, 0xe06, 0);
		fd = box_start(&self->box, "%s", cases[i].terms);
		EXPECT_EQ(cases[i].registers, cha_filters(&self->box)) TH_LOG("%s", cases[i].terms);
		close(fd);
	}
}

TEST_F(filters, one_that_the_hardware_forbids_is_refused)
{
	EXPECT_EQ(-EINVAL, box_open(&self->box, -1, TOR ",filter_remote"));
	EXPECT_EQ(-EINVAL, box_open(&self->box, -1, TOR ",filter_nm"));
}

TEST_F(filters, one_that_has_no_effect_is_named_in_dmesg)
{
	static const struct {
		const char *terms, *message;
	} cases[] = {
		{ TOR ",filter_tid=1", "event 0x3135 ignores config bits 0x0, config1 bits 0x1\n" },
		{ TOR ",filter_state=1", "0x3135 ignores config bits 0x0, config1 bits 0x40000\n" },
		{ LOOKUP ",filter_opc=0x202", "0x1134 ignores config bits 0x0, config1 bits 0x404" },
		{ "event=0x13,filter_nnm", "0x13 ignores config bits 0x0, config1 bits 0x2000000000" },
	};

	/* The message is rate-limited, and other tests have just used it. */
	sleep(6);
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		int said = kernel_logged(cases[i].message);
		int fd = box_start(&self->box, "%s", cases[i].terms);

		EXPECT_EQ(said + 1, kernel_logged(cases[i].message)) TH_LOG("%s", cases[i].terms);
		EXPECT_EQ(EVERYTHING, cha_filters(&self->box)) TH_LOG("%s", cases[i].terms);
		close(fd);
	}
	EXPECT_GE(box_open(&self->box, -1, "event=0x14,config1=%#lx", EVERYTHING), 0);
	EXPECT_EQ(0, kernel_logged("event 0x14 ignores"));
}

TEST_F(filters, a_group_shares_them_field_by_field)
{
	int leader = box_open(&self->box, -1, TOR ",filter_opc=0x202");

	EXPECT_EQ(-EINVAL, box_open(&self->box, leader, TOR ",filter_opc=0x200"));
	EXPECT_EQ(-EINVAL, box_open(&self->box, leader, TOR));
	EXPECT_GE(box_open(&self->box, leader, LOOKUP ",filter_state=1"), 0);
	EXPECT_EQ(-EINVAL, box_open(&self->box, leader, LOOKUP ",filter_state=2"));
	EXPECT_GE(box_open(&self->box, leader, "event=0x13,tid_en,filter_tid=3"), 0);
	EXPECT_EQ(-EINVAL, box_open(&self->box, leader, "event=0x13,tid_en"));
	EXPECT_GE(box_open(&self->box, leader, "event=0x36,umask=0x31,filter_opc=0x202"), 0);

	ASSERT_EQ(0, event_enable(leader));
	EXPECT_EQ(0x4043300040003, cha_filters(&self->box));
}

static bool gets_a_turn(int fd)
{
	struct event_count before, now;

	if (event_read(fd, &before))
		return false;
	for (int i = 0; i < 4000 && !event_read(fd, &now); i++) {
		/* On 3.10 the time of an event that has not yet run can be negative. */
		if ((int64_t)now.time_running > 0 &&
		    (int64_t)now.time_running > (int64_t)before.time_running)
			return true;
		usleep(5000);
	}
	return false;
}

TEST_F(filters, events_that_disagree_take_turns)
{
	int reads = box_start(&self->box, TOR ",filter_opc=0x202");
	int all = box_start(&self->box, TOR);
	struct event_count first, second;

	box_keep_rotating(&self->box);
	/* Long enough to dwarf the time that the first had alone. */
	ASSERT_EQ(0, event_read(reads, &first));
	usleep(first.time_enabled / 1000 * 2 + 50000);
	ASSERT_TRUE(gets_a_turn(all));
	ASSERT_TRUE(gets_a_turn(reads));

	ASSERT_EQ(0, event_disable(all));
	ASSERT_EQ(0, event_disable(reads));
	ASSERT_EQ(0, event_read(reads, &first));
	ASSERT_EQ(0, event_read(all, &second));

	/* The first was enabled throughout. Running together would add two thirds to the sum. */
	EXPECT_LE(first.time_running + second.time_running, first.time_enabled * 1.1);
}

TEST_HARNESS_MAIN
