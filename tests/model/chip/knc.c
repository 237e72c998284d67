// SPDX-License-Identifier: GPL-2.0
/* What only Knights Corner's core has, programmed by hand. */
#include "lib/core.h"
#include "lib/fixture.h"

#define SPFLT 0x2c

static void vector_adds(uint64_t turns)
{
	asm volatile("1: addpd %%xmm0, %%xmm0; dec %0; jnz 1b" : "+r" (turns) : : "xmm0", "cc");
}

TEST_F(model, counts_fills_write_backs_and_vectors)
{
	EXPECT_NEAR(STREAM_LINES, in_second_pass(0x10f7, write_bytes, STREAM_BYTES), 50);
	EXPECT_NEAR(STREAM_LINES, in_second_pass(0x10d7, write_bytes, STREAM_BYTES), 50);
	EXPECT_LT(in_second_pass(0x10d7, read_bytes, STREAM_BYTES), 50);
	EXPECT_EQ(TURNS, in_turns(0x2016, vector_adds));
	EXPECT_EQ(8 * TURNS, in_turns(0x2018, vector_adds));
}

TEST_F(model, data_read_counts_hits_only)
{
	uint64_t around_a_stream = in_second_pass(LOADS, read_bytes, STREAM_BYTES), most = 0;

	/* An interrupt between the passes evicts some of the lines. */
	for (int try = 0; try < 5; try++) {
		uint64_t hits = in_second_pass(LOADS, read_bytes, 256 * LINE_BYTES);

		most = hits > most ? hits : most;
	}
	EXPECT_LT(around_a_stream, STREAM_LINES / 100);
	EXPECT_NEAR(around_a_stream + 256, most, 100);
}

TEST_F(model, spflt_pauses_its_counters)
{
	write_msr(SPFLT, 1);
	EXPECT_EQ(0, count(INSTRUCTIONS | USER, loop, TURNS));
	write_msr(SPFLT, 1 | 1ULL << 63);
	EXPECT_EQ(2 * TURNS, in_turns(INSTRUCTIONS, loop));
	write_msr(SPFLT, 0);
}

TEST_HARNESS_MAIN
