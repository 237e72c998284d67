// SPDX-License-Identifier: GPL-2.0
/* The memory boxes in cache mode, programmed by hand. */
#include "lib/fixture.h"
#include "lib/traffic.h"

TEST_F(model, hits_what_fits)
{
	const int lines = 3 * MIB / LINE_BYTES;
	struct traffic traffic;

	traffic = stream(DDR, 3 * MIB, false);
	EXPECT_LINES(lines, traffic.sum[HITS], lines);
	EXPECT_LINES(lines, traffic.sum[EDC_READ], lines);
	EXPECT_LINES(0, traffic.sum[DDR_READ], lines);
}

TEST_F(model, fills_and_evicts_the_rest)
{
	const int lines = 24 * MIB / LINE_BYTES;
	struct traffic traffic;

	traffic = stream(DDR, 24 * MIB, true);
	EXPECT_LINES(lines, traffic.sum[DIRTY_MISSES], lines);
	EXPECT_LINES(lines, traffic.sum[DDR_READ], lines);
	EXPECT_LINES(lines, traffic.sum[DDR_WRITE], lines);
	EXPECT_LINES(2 * lines, traffic.sum[EDC_WRITE], lines);
	EXPECT_LINES(0, traffic.sum[HITS], lines);
}

TEST_HARNESS_MAIN
