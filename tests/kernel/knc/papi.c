// SPDX-License-Identifier: GPL-2.0
/* An unmodified PAPI, with libpfm4's tables for the card. */
#include <papi.h>

#include "lib/fixture.h"

#define STREAM_BYTES	(4 * MIB)
#define STREAM_LINES	(STREAM_BYTES / LINE_BYTES)

#define PRESETS_LISTED	14
#define NATIVES_LISTED	59

static void *memory;

static void start_papi(struct __test_metadata *_metadata)
{
	ASSERT_EQ(PAPI_VER_CURRENT, PAPI_library_init(PAPI_VER_CURRENT));
	memory = memory_in(ANY_MEMORY, STREAM_BYTES);
	ASSERT_NE(NULL, memory);
}

static void loop(uint64_t rounds)
{
	known_loop(rounds * TURNS);
}

static void loads_and_stores(uint64_t rounds)
{
	stream_read(memory, rounds * STREAM_BYTES / 2);
	stream_write(memory, rounds * STREAM_BYTES / 2);
}

static void hits_and_misses(uint64_t rounds)
{
	for (uint64_t i = 0; i < rounds * TURNS; i++)
		asm volatile("cmpb $0, %0" : : "m" (*(char *)memory) : "cc");
	loads_and_stores(rounds);
}

/* Something for every preset. Formatting a number runs much code, vector code included. */
static void everything(uint64_t rounds)
{
	char text[32];

	loads_and_stores(rounds);
	snprintf(text, sizeof(text), "%g", rounds / 3.0);
}

/* One copy, so that every call runs the same instructions. */
static __attribute__((__noinline__, __noclone__))
int count_work(int set, void (*work)(uint64_t), uint64_t rounds, long long *counts)
{
	int error = PAPI_start(set);

	work(rounds);
	return error ?: PAPI_stop(set, counts);
}

static int count_event(int code, void (*work)(uint64_t), long long *count)
{
	int set = PAPI_NULL;
	int error = PAPI_create_eventset(&set) ?: PAPI_add_event(set, code) ?:
		    count_work(set, work, 2, count);

	PAPI_cleanup_eventset(set);
	PAPI_destroy_eventset(&set);
	return error;
}

/* One more round of @work must add @first and @second, whatever PAPI itself costs. */
static void expect_pair(struct __test_metadata *_metadata, void (*work)(uint64_t), int codes[2],
			uint64_t first, uint64_t second)
{
	long long once[2], twice[2];
	int set = PAPI_NULL;

	ASSERT_EQ(PAPI_OK, PAPI_create_eventset(&set));
	ASSERT_EQ(PAPI_OK, PAPI_add_events(set, codes, 2));
	ASSERT_EQ(PAPI_OK, count_work(set, work, 1, once));
	ASSERT_EQ(PAPI_OK, count_work(set, work, 1, once));
	ASSERT_EQ(PAPI_OK, count_work(set, work, 2, twice));
	EXPECT_COUNT(twice[0] - once[0], first);
	EXPECT_COUNT(twice[1] - once[1], second);
}

TEST_F(knc, a_known_loop_is_exact)
{
	start_papi(_metadata);
	expect_pair(_metadata, loop, (int []){ PAPI_TOT_INS, PAPI_BR_INS },
		    TURNS * LOOP_INSTRUCTIONS, TURNS * LOOP_BRANCHES);
}

TEST_F(knc, loads_and_stores_are_exact)
{
	start_papi(_metadata);
	expect_pair(_metadata, loads_and_stores, (int []){ PAPI_L1_DCA, PAPI_SR_INS },
		    STREAM_LINES, STREAM_LINES / 2);
}

/* An interrupt may evict the line, and PAPI has loads of its own. */
TEST_F(knc, the_preset_for_loads_counts_only_hits)
{
	long long count = 0;

	start_papi(_metadata);
	ASSERT_EQ(PAPI_OK, count_event(PAPI_LD_INS, hits_and_misses, &count));
	EXPECT_BETWEEN(2 * TURNS * 99 / 100, 2 * TURNS * 101 / 100, count);
}

TEST_F(knc, each_listed_preset_counts)
{
	int code = PAPI_PRESET_MASK, listed = 0;

	start_papi(_metadata);
	ASSERT_EQ(PAPI_OK, PAPI_enum_event(&code, PAPI_ENUM_FIRST));
	do {
		char name[PAPI_MAX_STR_LEN];
		long long count = 0;

		if (PAPI_query_event(code) != PAPI_OK)
			continue;
		listed++;
		PAPI_event_code_to_name(code, name);
		EXPECT_EQ(PAPI_OK, count_event(code, everything, &count))
			TH_LOG("%s", name);
		EXPECT_GT(count, 0)
			TH_LOG("%s", name);
	} while (PAPI_enum_event(&code, PAPI_ENUM_EVENTS) == PAPI_OK);
	EXPECT_EQ(PRESETS_LISTED, listed);
}

/* Most have no source in the model, so their counts say nothing. */
TEST_F(knc, each_listed_native_event_starts_and_stops)
{
	int code = PAPI_NATIVE_MASK, listed = 0;

	start_papi(_metadata);
	ASSERT_EQ(PAPI_OK, PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, 0));
	do {
		char name[PAPI_MAX_STR_LEN];
		long long count;

		ASSERT_EQ(PAPI_OK, PAPI_event_code_to_name(code, name));
		/* libpfm4's other tables have a prefix, such as "perf::". */
		if (strstr(name, "::"))
			continue;
		listed++;
		EXPECT_EQ(PAPI_OK, count_event(code, loop, &count))
			TH_LOG("%s", name);
	} while (PAPI_enum_cmp_event(&code, PAPI_ENUM_EVENTS, 0) == PAPI_OK);
	EXPECT_EQ(NATIVES_LISTED, listed);
}

TEST_F(knc, what_does_not_fit_is_refused)
{
	int set = PAPI_NULL;

	start_papi(_metadata);
	ASSERT_EQ(PAPI_OK, PAPI_create_eventset(&set));
	EXPECT_EQ(PAPI_ENOEVNT, PAPI_add_event(set, PAPI_FP_OPS));
	ASSERT_EQ(PAPI_OK, PAPI_add_named_event(set, "L2_DATA_READ_MISS_MEM_FILL"));
	EXPECT_EQ(PAPI_EINVAL, PAPI_add_named_event(set, "L2_DATA_WRITE_MISS_MEM_FILL"));
	ASSERT_EQ(PAPI_OK, PAPI_add_event(set, PAPI_TOT_INS));
	EXPECT_EQ(PAPI_EINVAL, PAPI_add_event(set, PAPI_TOT_CYC));
}

TEST_HARNESS_MAIN
