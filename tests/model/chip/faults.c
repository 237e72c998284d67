// SPDX-License-Identifier: GPL-2.0
/* Each fault does what the manual says. plan.ini turns them on. */
#include <errno.h>

#include "lib/fixture.h"

#define SWITCH		0x50484900
#define RPQ		0x0101
#define ALL_ONES	0xffffffff
#define TURNS		1000

/* In this order: the first tests look at the reset state, and the later ones spoil it. */

TEST_F(model, global_freeze_lasts_until_released)
{
	EXPECT_EQ(UNCORE_FREEZE, read_msr(UNCORE_CONTROL));
	write_msr(UNCORE_CONTROL, 0);
	EXPECT_EQ(UNCORE_FREEZE, read_msr(UNCORE_CONTROL));
	write_msr(UNCORE_CONTROL, UNCORE_RELEASE);
	EXPECT_EQ(0, read_msr(UNCORE_CONTROL));
}

TEST_F(model, boxes_start_frozen)
{
	EXPECT_EQ(0x10100, read_msr(CHA_CONTROL(37)));
	EXPECT_EQ(0x10100, read_config(IMC(5), IMC(5).counter + CONTROL_OFFSET));
}

TEST_F(model, core_starts_running)
{
	take_cpu(1);
	EXPECT_EQ(0x5300c0, read_msr(0x187));
	EXPECT_EQ(3, read_msr(0x38e));
}

TEST_F(model, an_absent_box_does_not_answer)
{
	uint64_t value;

	EXPECT_EQ(-EIO, msr_read(0, CHA_CONTROL(5), &value));
	EXPECT_EQ(-EIO, msr_read(0, CHA_COUNTER(5) + 3, &value));
	EXPECT_EQ(0, msr_read(0, CHA_CONTROL(6), &value));
	EXPECT_EQ(ALL_ONES, read_config(IMC(2), 0));
	EXPECT_EQ(0x78438086, read_config(IMC(3), 0));
}

TEST_F(model, a_function_can_lack_extended_config_space)
{
	EXPECT_EQ(0x78438086, read_config(IMC(0), 0));
	EXPECT_EQ(ALL_ONES, read_config(IMC(0), 0x100));
	EXPECT_EQ(0, read_config(IMC(1), 0x100));
}

TEST_F(model, the_switch_starts_and_ends_the_late_faults)
{
	struct function box = EDC_ECLK(0);
	uint64_t value;

	for (int round = 0; round < 3; round++) {
		bool on = round == 1;

		write_msr(SWITCH, on);
		EXPECT_EQ(on ? ALL_ONES : 0x78358086, read_config(box, 0));
		EXPECT_EQ(on ? ALL_ONES : 0, read_config(box, box.counter + SELECT_OFFSET));
		EXPECT_EQ(on ? -EIO : 0, msr_read(0, CHA_COUNTER(0), &value));
		EXPECT_EQ(-EIO, msr_write(0, CHA_CONTROL(1), 0));
	}
}

/* The first line of a page belongs to EDC 0. */
static void count_reads(struct function box)
{
	char *line = resident(MCDRAM, PAGE_BYTES);

	write_config(box, box.counter + SELECT_OFFSET, RPQ | ENABLE);
	hammer(line, TURNS);
	write_config(box, box.counter + SELECT_OFFSET, 0);
}

TEST_F(model, the_carry_falls_between_two_reads)
{
	struct function box = EDC_ECLK(0);

	write_config(box, box.counter + CONTROL_OFFSET, BOX_CLEAR);
	EXPECT_EQ(0xffffff00, read_config(box, box.counter));
	count_reads(box);

	EXPECT_EQ(0xfffffffe, read_config(box, box.counter));
	EXPECT_EQ(1, read_config(box, box.counter + 4));
	EXPECT_NEAR(TURNS - 256, read_config(box, box.counter), 10);
}

TEST_F(model, a_carry_that_is_held_back_does_not_turn_the_count_back)
{
	struct function box = EDC_ECLK(0);

	write_config(box, box.counter, ALL_ONES);
	count_reads(box);
	EXPECT_EQ(ALL_ONES, read_config(box, box.counter));
}

TEST_HARNESS_MAIN
