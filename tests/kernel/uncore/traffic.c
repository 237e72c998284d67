// SPDX-License-Identifier: GPL-2.0
/* Streams of a known size, box by box and in total. */
#include <limits.h>

#include "harness.h"
#include "lib/box.h"

#define STREAM_BYTES	(4 * MIB)
#define LINES		(STREAM_BYTES / LINE_BYTES)
#define PASSES		6

/* The model's MCDRAM cache has 8 MiB. */
#define FITS_MCDRAM	(3 * MIB)
#define MISSES_MCDRAM	(24 * MIB)

/* One event on every box of a type. */
struct tally {
	const struct box_type *type;
	const char *event;
	int fds[38];
	long readings[38], latest[38];
	/* Of the pass that is judged. */
	long counts[38];
	long total;
};

#define for_each_tally(tally, tallies)	\
	for (struct tally *tally = tallies; tally->type; tally++)

/* Returns all that was counted since the last readings. */
static long take_readings(struct tally *tallies)
{
	long sum = 0;

	for_each_tally(tally, tallies) {
		for (int i = 0; i < tally->type->nr_boxes; i++) {
			tally->latest[i] = event_value(tally->fds[i]) - tally->readings[i];
			tally->readings[i] += tally->latest[i];
			sum += tally->latest[i];
		}
	}
	return sum;
}

static void keep_latest(struct tally *tally)
{
	tally->total = 0;
	for (int i = 0; i < tally->type->nr_boxes; i++) {
		tally->counts[i] = tally->latest[i];
		tally->total += tally->counts[i];
	}
}

/*
 * @tallies ends with an empty one. The first pass warms the caches. The boxes
 * count every program, and one that starts meanwhile adds thousands of lines,
 * so the quietest of the other passes is kept.
 */
static void measure(struct tally *tallies, void *memory, size_t bytes, bool write)
{
	long quietest = LONG_MAX;

	for_each_tally(tally, tallies) {
		for (int i = 0; i < tally->type->nr_boxes; i++) {
			struct box box = box_of(tally->type, i);

			tally->fds[i] = box_start(&box, "%s", tally->event);
		}
	}
	for (int pass = 0; pass <= PASSES; pass++) {
		long sum;

		flushed_stream(memory, bytes, write);
		sum = take_readings(tallies);
		if (!pass || sum >= quietest)
			continue;
		quietest = sum;
		for_each_tally(tally, tallies)
			keep_latest(tally);
	}
}

/* Within 1 % of the stream's lines. */
static bool counted(const struct tally *tally, long expected, long lines)
{
	fprintf(stderr, "# %s: %ld, expected %ld\n", tally->event, tally->total, expected);
	return labs(tally->total - expected) <= lines / 100;
}

static bool evenly_spread(const struct tally *tally)
{
	long share = tally->total / tally->type->nr_boxes;

	for (int i = 0; i < tally->type->nr_boxes; i++) {
		if (labs(tally->counts[i] - share) > share / 10)
			return false;
	}
	return true;
}

FIXTURE(flat) {
	void *memory;
};

FIXTURE_VARIANT(flat) {
	enum memory_kind kind;
	bool write;
};

FIXTURE_VARIANT_ADD(flat, reading_ddr)		{ DDR, false };
FIXTURE_VARIANT_ADD(flat, writing_ddr)		{ DDR, true };
FIXTURE_VARIANT_ADD(flat, reading_mcdram)	{ MCDRAM, false };
FIXTURE_VARIANT_ADD(flat, writing_mcdram)	{ MCDRAM, true };

FIXTURE_SETUP(flat)
{
	SKIP_UNLESS(on_model() && !model_in_cache_mode(), "needs the model in flat mode");
	ASSERT_EQ(0, pin_to_cpu(0));
	self->memory = memory_in(variant->kind, STREAM_BYTES);
	ASSERT_NE(NULL, self->memory);
}

FIXTURE_TEARDOWN(flat)
{
}

TEST_F(flat, lines_add_up_over_the_channels)
{
	struct tally tallies[] = {
		{ .type = &imc, .event = "cas_count_read" },
		{ .type = &imc, .event = "cas_count_write" },
		{ .type = &edc_eclk, .event = "rpq_inserts" },
		{ .type = &edc_eclk, .event = "wpq_inserts" },
		{ .type = &cha, .event = "ingress_inserts_irq" },
		{ 0 }
	};
	bool ddr = variant->kind == DDR;
	const struct tally *used = &tallies[ddr ? 0 : 2], *unused = &tallies[ddr ? 2 : 0];
	long written = variant->write ? LINES : 0;

	measure(tallies, self->memory, STREAM_BYTES, variant->write);

	/* A store reads its line first. */
	EXPECT_TRUE(counted(&used[0], LINES, LINES));
	EXPECT_TRUE(counted(&used[1], written, LINES));
	EXPECT_TRUE(counted(&unused[0], 0, LINES));
	EXPECT_TRUE(counted(&unused[1], 0, LINES));
	EXPECT_TRUE(counted(&tallies[4], LINES + written, LINES + written));
	EXPECT_TRUE(evenly_spread(&used[0]));
	EXPECT_TRUE(evenly_spread(&tallies[4]));
}

FIXTURE(cache) {
	void *memory;
};

FIXTURE_VARIANT(cache) {
	size_t bytes;
	bool hits;
};

FIXTURE_VARIANT_ADD(cache, small_stream)	{ FITS_MCDRAM, true };
FIXTURE_VARIANT_ADD(cache, large_stream)	{ MISSES_MCDRAM, false };

FIXTURE_SETUP(cache)
{
	SKIP_UNLESS(model_in_cache_mode(), "needs the model in cache mode");
	ASSERT_EQ(0, pin_to_cpu(0));
	self->memory = memory_in(ANY_MEMORY, variant->bytes);
	ASSERT_NE(NULL, self->memory);
}

FIXTURE_TEARDOWN(cache)
{
}

TEST_F(cache, the_edcs_count_hits_misses_and_fills)
{
	struct tally tallies[] = {
		{ .type = &edc_uclk, .event = "access_hit_clean" },
		{ .type = &edc_uclk, .event = "access_miss_clean" },
		{ .type = &edc_eclk, .event = "rpq_inserts" },
		{ .type = &edc_eclk, .event = "wpq_inserts" },
		{ .type = &imc, .event = "cas_count_read" },
		{ 0 }
	};
	long lines = variant->bytes / LINE_BYTES;
	long misses = variant->hits ? 0 : lines;

	measure(tallies, self->memory, variant->bytes, false);

	EXPECT_TRUE(counted(&tallies[0], lines - misses, lines));
	EXPECT_TRUE(counted(&tallies[1], misses, lines));
	EXPECT_TRUE(counted(&tallies[2], lines, lines));
	EXPECT_TRUE(counted(&tallies[3], misses, lines));
	EXPECT_TRUE(counted(&tallies[4], misses, lines));
}

TEST_HARNESS_MAIN
