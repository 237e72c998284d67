// SPDX-License-Identifier: GPL-2.0
/* Counts that hold on silicon too, whatever its memory mode and cluster mode. */
#include <glob.h>

#include "harness.h"
#include "lib/box.h"

#define STREAM_BYTES	(4 * MIB)
#define LINES		(STREAM_BYTES / LINE_BYTES)
#define PASSES		8
#define MOST_BOXES	8
#define CLOCK_MS	200

/* One event on each box of a type that the machine has. */
struct sum {
	int fds[MOST_BOXES], boxes;
};

static struct sum start_sum(const struct box_type *type, const char *event)
{
	struct sum sum = {};

	for (int i = 0; i < type->nr_boxes; i++) {
		struct box box = box_of(type, i);

		if (box_exists(&box))
			sum.fds[sum.boxes++] = box_start(&box, "%s", event);
	}
	return sum;
}

static long total(const struct sum *sum)
{
	long count = 0;

	for (int i = 0; i < sum->boxes; i++)
		count += event_value(sum->fds[i]);
	return count;
}

/* An idle machine has been seen to read 1.0 to 1.3 million lines of DDR a second. */
static long count_beyond_idle(const struct sum *sum, char *memory, bool write)
{
	uint64_t start = now_ns(), end;
	long before = total(sum), between;

	for (int pass = 0; pass < PASSES; pass++)
		flushed_stream(memory, STREAM_BYTES, write);
	between = total(sum);
	for (end = 2 * now_ns() - start; now_ns() < end;)
		known_loop(10000);
	return (between - before) - (total(sum) - between);
}

FIXTURE(channels) {
	struct sum ddr, mcdram;
};

FIXTURE_VARIANT(channels) {
	const char *ddr_event, *mcdram_event;
	bool write;
};

FIXTURE_VARIANT_ADD(channels, reading) { "cas_count_read", "rpq_inserts", false };
FIXTURE_VARIANT_ADD(channels, writing) { "cas_count_write", "wpq_inserts", true };

FIXTURE_SETUP(channels)
{
	SKIP_UNLESS_KNL();
	ASSERT_EQ(0, pin_to_cpu(0));
	self->ddr = start_sum(&imc, variant->ddr_event);
	self->mcdram = start_sum(&edc_eclk, variant->mcdram_event);
	SKIP_UNLESS(on_model() || self->mcdram.boxes, "this machine has no uncore_edc_eclk");
}

FIXTURE_TEARDOWN(channels)
{
}

/* A node is DDR, or MCDRAM, or DDR behind MCDRAM, where so small a stream hits. */
TEST_F(channels, one_kind_counts_each_line_of_a_node)
{
	glob_t nodes;

	ASSERT_EQ(0, glob("/sys/devices/system/node/node[0-9]*", 0, NULL, &nodes));
	for (size_t i = 0; i < nodes.gl_pathc; i++) {
		int node = atoi(strrchr(nodes.gl_pathv[i], 'e') + 1);
		char *memory = memory_on_node(STREAM_BYTES, node);
		long ddr, mcdram;

		ASSERT_NE(NULL, memory);
		ddr = count_beyond_idle(&self->ddr, memory, variant->write);
		mcdram = count_beyond_idle(&self->mcdram, memory, variant->write);
		TH_LOG("node %d: %ld from DDR, %ld from MCDRAM", node, ddr, mcdram);
		EXPECT_ROUGHLY(PASSES * LINES, ddr > mcdram ? ddr : mcdram);
	}
}

static uint64_t ticks_per_ms(int fd)
{
	struct event_count count = {};

	event_read(fd, &count);
	return count.value * 1000000 / (count.time_running ?: 1);
}

/* The rate is not known, but it ties the boxes in MSR space to those that the streams check. */
TEST(a_cha_and_an_edc_count_the_same_mesh_clock)
{
	struct box in_msrs = box_of(&cha, 0);
	struct sum edcs;
	int fd;

	SKIP_UNLESS_KNL();
	edcs = start_sum(&edc_uclk, CLOCK);
	SKIP_UNLESS(on_model() || edcs.boxes, "this machine has no uncore_edc_uclk");
	fd = box_start(&in_msrs, CLOCK);
	usleep(CLOCK_MS * 1000);
	ASSERT_NE(0, ticks_per_ms(fd));
	EXPECT_ROUGHLY(ticks_per_ms(edcs.fds[0]), ticks_per_ms(fd));
}

TEST_HARNESS_MAIN
