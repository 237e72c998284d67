// SPDX-License-Identifier: GPL-2.0
/* perf's cache events count what their names say, or are refused. */
#include "harness.h"
#include "lib/knl.h"

#define CACHE(cache, op, result)						\
	(PERF_COUNT_HW_CACHE_##cache | PERF_COUNT_HW_CACHE_OP_##op << 8 |	\
	 PERF_COUNT_HW_CACHE_RESULT_##result << 16)

#define STREAM_PAGES		(STREAM_BYTES / 4096)

/* A turn of stream_read() or stream_write() is a few instructions and one branch. */
#define FEWEST_INSTRUCTIONS	(3 * STREAM_LINES)
#define MOST_INSTRUCTIONS	(6 * STREAM_LINES)

struct range {
	uint64_t lowest, highest;
};

#define EACH_LINE		{ STREAM_LINES, STREAM_LINES + STRAY_EVENTS }
#define EACH_PAGE		{ STREAM_PAGES, STREAM_PAGES + 100 }
#define EACH_INSTRUCTION	{ FEWEST_INSTRUCTIONS, MOST_INSTRUCTIONS }
#define FEW			{ 0, 100 }

#define PREFETCHES		0x70ULL
#define L2_MISS			0x1981f80000ULL
#define MEMORY			(FROM_MCDRAM | FROM_DDR)
#define ON_FIXED_COUNTER	0

/*
 * What the model counts for a stream of reads, and for one of writes; and Intel's
 * codes, since the model has no prefetcher and no other tile's cache.
 */
static const struct cache_event {
	uint64_t config;
	struct range reading, writing;
	uint64_t select, offcore;
} mapped[] = {
	{ CACHE(L1D, READ, ACCESS), EACH_LINE, FEW, 0x4004, 0 },
	{ CACHE(L1D, READ, MISS), EACH_LINE, FEW, 0x0104, 0 },
	{ CACHE(L1D, WRITE, ACCESS), FEW, EACH_LINE, 0x8004, 0 },
	{ CACHE(L1I, READ, ACCESS), EACH_INSTRUCTION, EACH_INSTRUCTION, 0x0380, 0 },
	{ CACHE(L1I, READ, MISS), FEW, FEW, 0x0280, 0 },
	{ CACHE(LL, READ, ACCESS), EACH_LINE, FEW, OFFCORE_0, READS | ANY_RESPONSE },
	{ CACHE(LL, READ, MISS), EACH_LINE, FEW, OFFCORE_0, READS | L2_MISS },
	{ CACHE(LL, WRITE, ACCESS), FEW, EACH_LINE, OFFCORE_0, RFOS | ANY_RESPONSE },
	{ CACHE(LL, WRITE, MISS), FEW, EACH_LINE, OFFCORE_0, RFOS | L2_MISS },
	{ CACHE(LL, PREFETCH, ACCESS), FEW, FEW, OFFCORE_0, PREFETCHES | ANY_RESPONSE },
	{ CACHE(LL, PREFETCH, MISS), FEW, FEW, OFFCORE_0, PREFETCHES | L2_MISS },
	{ CACHE(DTLB, READ, ACCESS), EACH_LINE, FEW, 0x4004, 0 },
	{ CACHE(DTLB, READ, MISS), EACH_PAGE, FEW, 0x0804, 0 },
	{ CACHE(DTLB, WRITE, ACCESS), FEW, EACH_LINE, 0x8004, 0 },
	{ CACHE(ITLB, READ, ACCESS), EACH_INSTRUCTION, EACH_INSTRUCTION, ON_FIXED_COUNTER, 0 },
	{ CACHE(ITLB, READ, MISS), FEW, FEW, 0x0205 | SELECT_EDGE, 0 },
	{ CACHE(BPU, READ, ACCESS), EACH_LINE, EACH_LINE, 0x00c4, 0 },
	{ CACHE(BPU, READ, MISS), FEW, FEW, 0x00c5, 0 },
	{ CACHE(NODE, READ, ACCESS), EACH_LINE, FEW, OFFCORE_0, READS | MEMORY },
	{ CACHE(NODE, WRITE, ACCESS), FEW, EACH_LINE, OFFCORE_0, RFOS | MEMORY },
	{ CACHE(NODE, PREFETCH, ACCESS), FEW, FEW, OFFCORE_0, PREFETCHES | MEMORY },
};

static bool is_mapped(uint64_t config)
{
	for (size_t i = 0; i < ARRAY_SIZE(mapped); i++) {
		if (mapped[i].config == config)
			return true;
	}
	return false;
}

TEST(mapped_events_open_and_the_rest_do_not)
{
	SKIP_UNLESS_KNL();
	for (int cache = 0; cache < PERF_COUNT_HW_CACHE_MAX; cache++) {
		for (int kind = 0; kind < 2 * PERF_COUNT_HW_CACHE_OP_MAX; kind++) {
			uint64_t config = cache | kind / 2 << 8 | kind % 2 << 16;

			EXPECT_EQ(is_mapped(config) ? 0 : -ENOENT,
				  try_open(user_event(PERF_TYPE_HW_CACHE, config)))
				TH_LOG("for config %#lx", config);
		}
	}
}

/* The select of the general counter that is enabled, or 0. */
static uint64_t running_select(int cpu)
{
	for (int counter = 0; counter < 2; counter++) {
		uint64_t select = msr_value(cpu, MSR_SELECT(counter));

		if (select & SELECT_ENABLE)
			return select & (SELECT_CODE | SELECT_EDGE);
	}
	return 0;
}

TEST(mapped_events_have_intels_codes)
{
	SKIP_UNLESS_KNL();
	for (size_t i = 0; i < ARRAY_SIZE(mapped); i++) {
		const struct cache_event *event = &mapped[i];
		int fd = start_on_cpu(user_event(PERF_TYPE_HW_CACHE, event->config), 0, -1);

		ASSERT_LE(0, fd);
		if (event->select != ON_FIXED_COUNTER)
			EXPECT_EQ(event->select, running_select(0));
		if (event->offcore)
			EXPECT_EQ(event->offcore, msr_value(0, MSR_OFFCORE_0));
		close(fd);
	}
}

TEST(mapped_events_count_a_stream)
{
	char *memory = memory_in(ANY_MEMORY, STREAM_BYTES);

	SKIP_UNLESS_MODEL();
	ASSERT_EQ(0, pin_to_cpu(0));
	ASSERT_NE(NULL, memory);
	for (size_t i = 0; i < ARRAY_SIZE(mapped); i++) {
		const struct cache_event *event = &mapped[i];
		int fd = start_for_self(user_event(PERF_TYPE_HW_CACHE, event->config), -1);
		uint64_t reading, writing;

		ASSERT_LE(0, fd);
		/* After one pass, none of the stream's first lines is cached. */
		stream_read(memory, STREAM_BYTES);
		event_reset(fd);
		stream_read(memory, STREAM_BYTES);
		reading = event_value(fd);
		stream_write(memory, STREAM_BYTES);
		writing = event_value(fd) - reading;
		close(fd);

		TH_LOG("config %#lx", event->config);
		EXPECT_BETWEEN(event->reading.lowest, event->reading.highest, reading);
		EXPECT_BETWEEN(event->writing.lowest, event->writing.highest, writing);
	}
}

TEST(generic_cache_events_count_a_stream)
{
	char *memory = memory_in(ANY_MEMORY, STREAM_BYTES);
	int references, misses;

	SKIP_UNLESS_KNL();
	ASSERT_NE(NULL, memory);
	references = start_for_self(user_event(PERF_TYPE_HARDWARE,
					       PERF_COUNT_HW_CACHE_REFERENCES), -1);
	misses = start_for_self(user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES), -1);
	scattered_read(memory, STREAM_BYTES);
	EXPECT_STREAM(event_value(references));
	EXPECT_STREAM(event_value(misses));
}

TEST_HARNESS_MAIN
