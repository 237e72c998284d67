// SPDX-License-Identifier: GPL-2.0
/* The properties, and the two faults that clash with the rest. plan.ini turns them on. */
#include "lib/fixture.h"

#define INSERTS		0x0113
#define TURNS		1000

TEST_F(model, boxes_start_running)
{
	uint64_t before;

	before = read_msr(CHA_COUNTER(37) + 3);
	EXPECT_GT(before, 0x123456789a);
	EXPECT_GT(read_msr(CHA_COUNTER(37) + 3), before);
	EXPECT_EQ(0x1ff, read_msr(CHA_FILTER(37)));
}

TEST_F(model, a_cleared_counter_is_near_its_wrap)
{
	write_msr(CHA_CONTROL(2), BOX_CLEAR);
	EXPECT_EQ((1ULL << 48) - 256, read_msr(CHA_COUNTER(2)));
	write_msr(CHA_COUNTER(2), 5);
	EXPECT_EQ(5, read_msr(CHA_COUNTER(2)));
	write_msr(CHA_COUNTER(2), 0);
	EXPECT_EQ((1ULL << 48) - 256, read_msr(CHA_COUNTER(2)));
}

TEST_F(model, offcore_msrs_can_be_private)
{
	write_msr(0x1a6, 0x10002);
	ASSERT_EQ(0, msr_write(1, 0x1a6, 0x10001));
	EXPECT_EQ(0x10002, read_msr(0x1a6));
}

TEST_F(model, a_freeze_can_need_its_enable)
{
	write_msr(CHA_CONTROL(3), BOX_FREEZE);
	write_msr(CHA_SELECT(3), ENABLE);
	EXPECT_NE(read_msr(CHA_COUNTER(3)), read_msr(CHA_COUNTER(3)));
	write_msr(CHA_CONTROL(3), BOX_FREEZE | 1 << 16);
	EXPECT_EQ(read_msr(CHA_COUNTER(3)), read_msr(CHA_COUNTER(3)));
}

TEST_F(model, full_width_writes_can_be_absent)
{
	EXPECT_EQ(0x281, read_msr(0x345));
}

TEST_F(model, scales_multiply_each_event)
{
	char *line = resident(DDR, LINE_BYTES);
	unsigned int box = physical_line(line) % CHAS;

	write_msr(0x38f, 1);
	write_msr(0xc1, 0);
	write_msr(CHA_CONTROL(box), BOX_CLEAR);
	write_msr(CHA_COUNTER(box), 1);
	write_msr(0x186, 0x00c4 | USER | ENABLE);
	write_msr(CHA_SELECT(box), INSERTS | ENABLE);
	hammer(line, 100 * TURNS);
	write_msr(0x186, 0);

	EXPECT_NEAR(1000 * 100 * TURNS, read_msr(0xc1), 1000 * TURNS);
	EXPECT_NEAR(10 * 100 * TURNS, read_msr(CHA_COUNTER(box)), 10 * TURNS);
}

TEST_F(model, the_meter_needs_no_counter)
{
	uint64_t fewest = UINT64_MAX, accesses;

	/* It includes interrupts, so take the best of several. */
	for (int i = 0; i < 20; i++) {
		uint64_t count = model_meter(METER_INSTRUCTIONS);

		known_loop(TURNS);
		count = model_meter(METER_INSTRUCTIONS) - count;
		fewest = count < fewest ? count : fewest;
	}
	EXPECT_NEAR(2 * TURNS + 10, fewest, 10);

	accesses = model_meter(METER_ACCESSES);
	read_msr(CHA_COUNTER(0));
	read_config(IMC(0), IMC(0).counter);
	EXPECT_EQ(2, model_meter(METER_ACCESSES) - accesses);
}

TEST_HARNESS_MAIN
