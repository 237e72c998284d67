// SPDX-License-Identifier: GPL-2.0
/* Behaviour of real machines that a driver or a formula can trip over. plan.ini turns it on. */
#include <unistd.h>

#include "lib/fixture.h"

#define CAS_READ	0x0103
#define SIGNAL_OVERFLOW	(1U << 20)

TEST_F(model, a_sticky_reset_holds_the_counters)
{
	write_msr(CHA_CONTROL(3), BOX_CLEAR);
	write_msr(CHA_SELECT(3), ENABLE);
	EXPECT_EQ(BOX_CLEAR, read_msr(CHA_CONTROL(3)));
	EXPECT_EQ(0, read_msr(CHA_COUNTER(3)));
	write_msr(CHA_CONTROL(3), 0);
	EXPECT_NE(0, read_msr(CHA_COUNTER(3)));
	write_msr(CHA_SELECT(3), 0);
}

/* The survey cannot ask this: it would have to let an overflow interrupt. */
TEST_F(model, a_status_bit_can_need_a_zero_to_clear)
{
	write_msr(CHA_COUNTER(4), (1ULL << 48) - 1);
	write_msr(CHA_SELECT(4), SIGNAL_OVERFLOW | ENABLE);
	usleep(1000);
	write_msr(CHA_SELECT(4), 0);

	write_msr(CHA_STATUS(4), 1);
	EXPECT_EQ(1, read_msr(CHA_STATUS(4)));
	write_msr(CHA_STATUS(4), 0);
	EXPECT_EQ(0, read_msr(CHA_STATUS(4)));
}

/* Against the channel's own clock of 1200 MHz: a sixth of a million reads in a second. */
TEST_F(model, an_idle_ddr_channel_is_read_in_cache_mode)
{
	const struct function box = IMC(5);
	const unsigned int select = box.counter + SELECT_OFFSET, control = box.counter + CONTROL_OFFSET;
	uint32_t expected;

	write_config(box, control, BOX_FREEZE);
	write_config(box, select, ENABLE);
	write_config(box, select + 4, CAS_READ | ENABLE);
	write_config(box, control, 0);
	usleep(500000);
	write_config(box, control, BOX_FREEZE);

	expected = read_config(box, box.counter) / 1200 / 6;
	EXPECT_NEAR(expected, read_config(box, box.counter + 8), expected / 10);
}

TEST_F(model, has_rdtscp)
{
	uint32_t low, high, cpu;

	take_cpu(1);
	asm volatile("rdtscp" : "=a" (low), "=d" (high), "=c" (cpu));
	EXPECT_EQ(1, cpu & 0xfff);
}

TEST_HARNESS_MAIN
