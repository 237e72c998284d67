// SPDX-License-Identifier: GPL-2.0
/* What every box does. */
#include <errno.h>

#include "each_type.h"

#define BOX_FROZEN	0x10100
#define POLL_MS		"/sys/module/phi_uncore/parameters/poll_ms"

/* The registers are found by device and function, so this also checks the numbering. */
TEST_F(each_type, every_box_counts_in_its_own_registers)
{
	for (int number = 0; number < variant->type->nr_boxes; number++) {
		struct box box = box_of(variant->type, number);
		int fd, counter;

		if (!on_model() && !box_exists(&box))
			continue;
		fd = box_start(&box, CLOCK);
		counter = box_busy_counter(&box);
		ASSERT_GE(counter, 0);
		EXPECT_TRUE(count_rises(fd));
		close(fd);
		EXPECT_EQ(0, box_select(&box, counter));
	}
}

TEST_F(each_type, the_fixed_counter_runs_or_is_refused)
{
	int fd = box_open(&self->box, -1, "config=0xff");

	if (!variant->type->fixed_control) {
		EXPECT_EQ(-EINVAL, fd);
		return;
	}
	ASSERT_EQ(0, event_enable(fd));
	EXPECT_EQ(variant->type->fixed_enable, box_select(&self->box, FIXED_COUNTER));
	EXPECT_TRUE(count_rises(fd));
	EXPECT_EQ(-EINVAL, box_open(&self->box, fd, FIXED_CLOCK));
	EXPECT_EQ(-EINVAL, box_open(&self->box, -1, FIXED_CLOCK ",edge"));
	close(fd);
	EXPECT_EQ(0, box_select(&self->box, FIXED_COUNTER));
}

TEST_F(each_type, a_group_may_fill_the_counters_and_no_more)
{
	int fds[5], nr_fds = 0;

	for (; nr_fds < variant->type->nr_counters; nr_fds++)
		fds[nr_fds] = box_open(&self->box, nr_fds ? fds[0] : -1, CLOCK);
	EXPECT_EQ(-EINVAL, box_open(&self->box, fds[0], CLOCK));
	if (variant->type->fixed_control)
		fds[nr_fds++] = box_open(&self->box, fds[0], FIXED_CLOCK);

	ASSERT_EQ(0, event_enable(fds[0]));
	while (nr_fds--)
		EXPECT_TRUE(count_rises(fds[nr_fds]));
}

TEST_F(each_type, more_events_than_counters_take_turns)
{
	struct event_count count;
	int fds[5], last = variant->type->nr_counters;
	uint64_t waited = 0;

	box_keep_rotating(&self->box);
	for (int i = 0; i <= last; i++)
		fds[i] = box_start(&self->box, CLOCK);
	for (int i = last; i >= 0; i--)
		EXPECT_TRUE(count_rises(fds[i]));

	for (int i = 0; i <= last; i++) {
		ASSERT_EQ(0, event_read(fds[i], &count));
		waited += count.time_enabled - count.time_running;
	}
	EXPECT_GT(waited, 0);
}

TEST_F(each_type, a_disabled_event_keeps_its_count)
{
	int fd = box_start(&self->box, CLOCK);
	uint64_t count;

	ASSERT_TRUE(count_rises(fd));
	ASSERT_EQ(0, event_disable(fd));
	count = event_value(fd);
	EXPECT_TRUE(count_rises(box_start(&self->box, CLOCK)));
	EXPECT_EQ(count, event_value(fd));

	ASSERT_EQ(0, event_enable(fd));
	EXPECT_GE(event_value(fd), count);
	EXPECT_TRUE(count_rises(fd));
}

TEST_F(each_type, the_total_never_jumps_at_a_carry_or_a_wrap)
{
	static const uint64_t steps[] = {
		HALF_WRAP - 1, 1, COUNTER_WRAP - HALF_WRAP - 1, 1, 5, COUNTER_WRAP - 1, 7,
	};
	uint64_t total = 0;
	int fd, counter;

	SKIP_UNLESS_MODEL();
	fd = box_start(&self->box, SILENT);
	counter = box_busy_counter(&self->box);
	for (size_t i = 0; i < ARRAY_SIZE(steps); i++) {
		box_advance_counter(&self->box, counter, steps[i]);
		total += steps[i];
		EXPECT_EQ(total, event_value(fd));
	}
}

/* The test cannot see the driver's timer fire, so it waits longer each time. */
TEST_F(each_type, wraps_that_nobody_reads_are_counted)
{
	const uint64_t step = COUNTER_WRAP / 4 * 3;
	uint64_t total = 0;

	SKIP_UNLESS_MODEL();
	for (int wait_ms = 30; wait_ms < 5000 && total != 3 * step; wait_ms *= 3) {
		int fd = box_start(&self->box, SILENT);
		int counter = box_busy_counter(&self->box);

		/* It must reach a box that is busy already. */
		ASSERT_EQ(0, file_write("10", POLL_MS));
		for (int i = 0; i < 3; i++) {
			/* The low half stays as it is, so the timer cannot see half a write. */
			box_advance_counter(&self->box, counter, step);
			usleep(wait_ms * 1000);
		}
		total = event_value(fd);
		close(fd);
		EXPECT_EQ(0, file_write("60000", POLL_MS));
	}
	EXPECT_EQ(3 * step, total);
}

TEST(the_poll_interval_has_limits)
{
	SKIP_UNLESS_KNL();
	EXPECT_EQ(-EINVAL, file_write("9", POLL_MS));
	EXPECT_EQ(-EINVAL, file_write("60001", POLL_MS));
	EXPECT_EQ(0, file_write("60000\n", POLL_MS));
}

TEST_F(each_type, another_tools_settings_last_until_the_box_is_used)
{
	const struct box_type *type = variant->type;
	int fd;

	box_set_select(&self->box, 0, SELECT_ENABLE | 1);
	if (type->control)
		box_write(&self->box, type->control, BOX_FROZEN);

	fd = box_open(&self->box, -1, CLOCK);
	EXPECT_EQ(SELECT_ENABLE | 1, box_select(&self->box, 0));

	ASSERT_EQ(0, event_enable(fd));
	EXPECT_TRUE(count_rises(fd));
	EXPECT_NE(SELECT_ENABLE | 1, box_select(&self->box, 0));
}

static bool poll_timer_runs(void)
{
	return !system("grep -q poll_counters /proc/timer_list");
}

TEST(only_a_busy_box_has_a_timer)
{
	struct box box = box_of(&cha, 0);
	int fd;

	SKIP_UNLESS_MODEL();
	fd = box_open(&box, -1, CLOCK);
	EXPECT_FALSE(poll_timer_runs());
	ASSERT_EQ(0, event_enable(fd));
	EXPECT_TRUE(poll_timer_runs());
	ASSERT_EQ(0, event_disable(fd));
	EXPECT_FALSE(poll_timer_runs());
}

TEST(the_timer_runs_until_the_last_box_is_idle)
{
	struct box first = box_of(&cha, 0), second = box_of(&cha, 1);
	int first_fd, second_fd;

	SKIP_UNLESS_MODEL();
	first_fd = box_open(&first, -1, CLOCK);
	second_fd = box_open(&second, -1, CLOCK);
	ASSERT_EQ(0, event_enable(first_fd));
	ASSERT_EQ(0, event_enable(second_fd));
	ASSERT_EQ(0, event_disable(first_fd));
	EXPECT_TRUE(poll_timer_runs());
	ASSERT_EQ(0, event_disable(second_fd));
	EXPECT_FALSE(poll_timer_runs());
}

TEST_HARNESS_MAIN
