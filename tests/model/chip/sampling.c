// SPDX-License-Identifier: GPL-2.0
/* Counting and interrupts under the kernel's own driver, which was written on real chips. */
#include "lib/fixture.h"
#include "lib/samples.h"

#define TURNS 100000

static __attribute__((__noipa__)) uint64_t loop_under(int fd, uint64_t turns)
{
	event_reset(fd);
	event_enable(fd);
	known_loop(turns);
	event_disable(fd);
	return event_value(fd);
}

TEST_F(model, counts_a_loop_exactly)
{
	struct perf_event_attr attr;
	int fd;

	attr = user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	fd = event_open(&attr, 0, -1, -1);
	ASSERT_GE(fd, 0);
	EXPECT_EQ(LOOP_INSTRUCTIONS * TURNS, loop_under(fd, TURNS + 1) - loop_under(fd, 1));
}

/* Mainline's Knights Corner handler does not unmask the APIC's entry. */
TEST_F(model, interrupts_once_a_period_unless_masked)
{
	struct perf_event_mmap_page *page;
	struct perf_event_attr attr;
	int fd;

	attr = user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS);
	attr.sample_period = PERIOD;
	fd = event_open(&attr, 0, -1, -1);
	page = map_samples(fd);
	ASSERT_NE(MAP_FAILED, page);
	loop_under(fd, TURNS);
	EXPECT_EQ(model_has_setting("knc-lvt-mask=on") ? 1 : TURNS / PERIOD,
		  page->data_head / sizeof(struct perf_event_header));
}

TEST_HARNESS_MAIN
