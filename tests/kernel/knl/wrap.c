// SPDX-License-Identifier: GPL-2.0
/* Counts never jump: not at 2^31 or 2^32, and not where the counter ends, at 2^40. */
#include <stdatomic.h>

#include "harness.h"
#include "lib/knl.h"

#define COUNTER_MASK	((1ULL << 40) - 1)

/* Twice round the counter. That takes hardware half an hour, so there 2^33 must do. */
#define TOTAL		(count_scale() > 1 ? 1ULL << 41 : 1ULL << 33)
#define STEPS		1024

struct mapped_event {
	int fd;
	const struct perf_event_mmap_page *page;
};

FIXTURE(wrap) {
	struct mapped_event event;
};

FIXTURE_VARIANT(wrap) {
	uint64_t config;
	uint64_t per_turn;
};

FIXTURE_VARIANT_ADD(wrap, fixed) { PERF_COUNT_HW_INSTRUCTIONS, LOOP_INSTRUCTIONS };
FIXTURE_VARIANT_ADD(wrap, general) { PERF_COUNT_HW_BRANCH_INSTRUCTIONS, LOOP_BRANCHES };

FIXTURE_SETUP(wrap)
{
	SKIP_UNLESS_KNL();
	self->event.fd = start_for_self(user_event(PERF_TYPE_HARDWARE, variant->config), -1);
	ASSERT_LE(0, self->event.fd);
	self->event.page = mmap(NULL, PAGE_BYTES, PROT_READ, MAP_SHARED, self->event.fd, 0);
	ASSERT_NE(MAP_FAILED, self->event.page);
}

FIXTURE_TEARDOWN(wrap)
{
}

static uint64_t by_read(const struct mapped_event *event)
{
	return event_value(event->fd);
}

/* The protocol of perf_event_open(2). 0 if RDPMC is not offered, which no test accepts. */
static uint64_t by_rdpmc(const struct mapped_event *event)
{
	const struct perf_event_mmap_page *page = event->page;
	uint32_t sequence, index;
	uint64_t count;

	do {
		int unused_bits = 64 - page->pmc_width;

		sequence = page->lock;
		atomic_signal_fence(memory_order_seq_cst);
		index = page->index;
		if (!index)
			return 0;
		count = __builtin_ia32_rdpmc(index - 1) << unused_bits;
		count = ((int64_t)count >> unused_bits) + page->offset;
		atomic_signal_fence(memory_order_seq_cst);
	} while (page->lock != sequence);
	return count;
}

/* Returns the first count that a step's loop does not explain, or 0. */
static uint64_t first_jump(const struct mapped_event *event, uint64_t per_turn, int steps,
			   uint64_t (*count)(const struct mapped_event *))
{
	uint64_t step = TOTAL / steps, turns = step / count_scale() / per_turn;
	uint64_t slack = on_model() ? 500 * count_scale() : step / 100;
	uint64_t before = count(event);

	while (steps--) {
		uint64_t after;

		known_loop(turns);
		after = count(event);
		if (after - before < step || after - before > step + slack)
			return after ?: 1;
		before = after;
	}
	return 0;
}

TEST_F(wrap, read_never_jumps)
{
	EXPECT_EQ(0, first_jump(&self->event, variant->per_turn, STEPS, by_read));
}

TEST_F(wrap, rdpmc_never_jumps)
{
	EXPECT_EQ(0, first_jump(&self->event, variant->per_turn, STEPS, by_rdpmc));
}

TEST_F(wrap, one_long_run_loses_nothing)
{
	EXPECT_EQ(0, first_jump(&self->event, variant->per_turn, 1, by_read));
}

TEST_F(wrap, rdpmc_agrees_with_read_after_a_reset)
{
	/* A context switch puts a wrong offset right, so one try proves little. */
	for (int attempt = 0; attempt < 10; attempt++) {
		uint64_t before, direct;

		ASSERT_EQ(0, event_reset(self->event.fd));
		before = by_read(&self->event);
		direct = by_rdpmc(&self->event);
		EXPECT_BETWEEN(before, by_read(&self->event), direct);
	}
}

/* RDPMC readers take the top bit for a sign, so a period and its skid must stay clear of it. */
TEST_F(wrap, a_counter_starts_at_most_a_quarter_of_its_range_before_the_overflow)
{
	const struct perf_event_mmap_page *page = self->event.page;

	ASSERT_NE(0, page->index);
	EXPECT_BETWEEN(1, COUNTER_MASK / 4, -__builtin_ia32_rdpmc(page->index - 1) & COUNTER_MASK);
}

TEST_HARNESS_MAIN
