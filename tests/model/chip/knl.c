// SPDX-License-Identifier: GPL-2.0
/* What only Knights Landing's core has, programmed by hand. */
#include "lib/core.h"
#include "lib/fixture.h"

#define OFFCORE 0x1a6

TEST_F(model, tells_the_kinds_of_branch_apart)
{
	static const unsigned int per_turn[][2] = {
		{ 0x7ec4, 2 }, { 0xfec4, 1 }, { 0xf9c4, 2 }, { 0xfdc4, 1 }, { 0xfbc4, 1 },
		{ 0xf7c4, 2 }, { 0xebc4, 2 }, { 0xbfc4, 1 }, { 0xfbc5, 1 }, { 0xf7c5, 0 },
	};

	for (size_t i = 0; i < ARRAY_SIZE(per_turn); i++) {
		EXPECT_EQ(per_turn[i][1] * TURNS, in_turns(per_turn[i][0], every_branch))
			TH_LOG("event %#x", per_turn[i][0]);
	}
}

TEST_F(model, legacy_counter_write_extends_the_sign)
{
	write_msr(0xc1, 0x1280000000);
	EXPECT_EQ(0xff80000000, read_msr(0xc1));
}

TEST_F(model, fixed_counters_count_instructions_and_both_clocks)
{
	write_msr(0x38d, 0x222);
	write_msr(GLOBAL_CONTROL, 7ULL << 32);
	known_loop(TURNS);
	write_msr(GLOBAL_CONTROL, 0);

	EXPECT_NEAR(3 * TURNS, read_msr(0x309), TURNS);
	/* The C library's string instructions take cycles for each repetition. */
	EXPECT_NEAR(2 * read_msr(0x309), read_msr(0x30a), TURNS / 10);
	EXPECT_EQ(3 * read_msr(0x30a), 2 * read_msr(0x30b));
}

static uint64_t offcore(unsigned int msr, uint64_t value, work_t *work)
{
	write_msr(OFFCORE + msr, value);
	return in_second_pass(0xb7 | (msr + 1) << 8, work, STREAM_BYTES);
}

TEST_F(model, offcore_matches_request_and_response)
{
	buffer = resident(MCDRAM, STREAM_BYTES);
	EXPECT_NEAR(STREAM_LINES, offcore(0, 0x18000, read_bytes), 50);
	EXPECT_EQ(STREAM_LINES, offcore(1, 0x3f80608000, read_bytes));
	EXPECT_EQ(STREAM_LINES / 2, offcore(0, 0x80200001, read_bytes));
	EXPECT_EQ(STREAM_LINES, offcore(0, 0x180600002, write_bytes));
	EXPECT_EQ(0, offcore(0, 0x180600001, write_bytes));
	EXPECT_EQ(0, offcore(0, 0x608000, read_bytes));
	EXPECT_LT(offcore(0, 0x3f81808000, read_bytes), 50);
	EXPECT_NEAR(220 * STREAM_LINES, offcore(0, 0x4000000001, read_bytes), 180 * 50);
}

TEST_F(model, tile_shares_the_offcore_msrs)
{
	ASSERT_EQ(0, msr_write(1, OFFCORE, 0x10001));
	EXPECT_EQ(0x10001, read_msr(OFFCORE));
}

TEST_HARNESS_MAIN
