// SPDX-License-Identifier: GPL-2.0
/* The memory boxes in flat mode, programmed by hand. */
#include <time.h>
#include <unistd.h>

#include "lib/fixture.h"
#include "lib/traffic.h"

TEST_F(model, spreads_each_node_over_its_own_channels)
{
	const int lines = STREAM_LINES;
	struct traffic ddr, mcdram;

	ddr = stream(DDR, STREAM_BYTES, false);
	EXPECT_LINES(lines, ddr.sum[DDR_READ], lines);
	EXPECT_LINES(lines / 6, ddr.first_box[DDR_READ], lines / 6);
	EXPECT_LINES(0, ddr.sum[DDR_WRITE] + ddr.sum[EDC_READ], lines);

	mcdram = stream(MCDRAM, STREAM_BYTES, true);
	EXPECT_NEAR(lines, mcdram.sum[EDC_READ], lines / 100);
	EXPECT_NEAR(lines, mcdram.sum[EDC_WRITE], lines / 100);
	EXPECT_NEAR(lines / 8, mcdram.first_box[EDC_WRITE], lines / 800);
	EXPECT_LINES(0, mcdram.sum[DDR_READ], lines);
	EXPECT_EQ(0, mcdram.sum[HITS] + mcdram.sum[CLEAN_MISSES]);
}

TEST_F(model, a_fixed_counter_runs_on_bit_0)
{
	const unsigned int counter = 0xb3c, control = 0xb44;
	uint32_t stopped;

	write_config(IMC(0), control, 1);
	usleep(1000);
	write_config(IMC(0), control, 0);
	stopped = read_config(IMC(0), counter);
	usleep(1000);

	EXPECT_GE(stopped | (uint64_t)read_config(IMC(0), counter + 4) << 32, 1200 * 1000);
	EXPECT_EQ(stopped, read_config(IMC(0), counter));
}

static uint64_t microseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC_RAW, &now);
	return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* Each write lies between two readings of the clock, so a delay only widens the bounds. */
TEST_F(model, the_kernels_clock_keeps_pace_with_a_box)
{
	const unsigned int counter = 0xb3c, control = 0xb44, mhz = 1200;
	uint64_t outer, inner, ticks;

	outer = microseconds();
	write_config(IMC(1), control, 1);
	inner = microseconds();
	usleep(500000);
	inner = microseconds() - inner;
	write_config(IMC(1), control, 0);
	outer = microseconds() - outer;

	ticks = read_config(IMC(1), counter) | (uint64_t)read_config(IMC(1), counter + 4) << 32;
	EXPECT_GE(ticks, inner * mhz * 98 / 100);
	EXPECT_LE(ticks, outer * mhz * 102 / 100);
}

TEST_HARNESS_MAIN
