// SPDX-License-Identifier: GPL-2.0
/* On a whole machine, each tile has a pair of offcore MSRs, and no two tiles share one. */
#include "harness.h"
#include "lib/knl.h"

#define MOST_TILES	38
#define LINES		1024

/* Request bits that the model's memory never matches tell the tiles' values apart. */
static uint64_t value_of(int tile, uint64_t request)
{
	return request | ANY_RESPONSE | (tile & 7) << 5 | (tile >> 3 & 3) << 9 | (tile >> 5) << 12;
}

static int pin(int cpu, uint64_t config, uint64_t value)
{
	struct perf_event_attr attr = offcore_event(config, value);

	attr.pinned = 1;
	return start_on_cpu(attr, cpu, -1);
}

TEST(all_threads_of_all_tiles_count_at_once)
{
	static int reads[MOST_TILES][TILE_THREADS];
	char *memory = memory_in(ANY_MEMORY, LINES * LINE_BYTES);
	int cpus[TILE_THREADS], nr_cpus = 0;
	struct event_count count;

	SKIP_UNLESS_MODEL();
	for (int tile = 0; tile < MOST_TILES; tile++) {
		for (int i = cpus_of_tile(tile, cpus) - 1; i >= 0; i--, nr_cpus++) {
			reads[tile][i] = pin(cpus[i], OFFCORE_0, value_of(tile, READS));
			ASSERT_LE(0, reads[tile][i]);
			ASSERT_LE(0, pin(cpus[i], OFFCORE_1, value_of(tile, RFOS)));
		}
	}
	ASSERT_EQ(cpu_count(), nr_cpus);

	for (int tile = 0; tile < MOST_TILES; tile++) {
		int last = cpus_of_tile(tile, cpus) - 1;

		if (last < 0)
			continue;
		for (int i = 0; i <= last; i++)
			ASSERT_EQ(0, event_read(reads[tile][i], &count));
		EXPECT_EQ(value_of(tile, READS), msr_value(cpus[last], MSR_OFFCORE_0));
		EXPECT_EQ(value_of(tile, RFOS), msr_value(cpus[last], MSR_OFFCORE_1));

		ASSERT_EQ(0, pin_to_cpu(cpus[last]));
		stream_read(memory, LINES * LINE_BYTES);
		EXPECT_BETWEEN(LINES, LINES + STRAY_EVENTS, event_value(reads[tile][last]));
	}
}

TEST_HARNESS_MAIN
