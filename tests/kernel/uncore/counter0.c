// SPDX-License-Identifier: GPL-2.0
/* CHA event 0x1f counts what counter 0 does, so it lives and dies with that event. */
#include <errno.h>

#include "harness.h"
#include "lib/box.h"

#define OCCUPANCY	"event=0x11,umask=1"
#define FOLLOWER	"event=0x1f,thresh=1"

FIXTURE(counter0) {
	struct box box;
};

FIXTURE_SETUP(counter0)
{
	SKIP_UNLESS_KNL();
	self->box = box_of(&cha, 0);
}

FIXTURE_TEARDOWN(counter0)
{
}

TEST_F(counter0, without_an_occupancy_it_is_refused)
{
	const char *remedy = "uncore_cha_0: event 0x1f needs event 0x11 or 0x36 before it";
	int said = kernel_logged(remedy);

	box_start(&self->box, OCCUPANCY);
	EXPECT_EQ(-EINVAL, box_open(&self->box, -1, FOLLOWER));
	EXPECT_EQ(-EINVAL, box_open(&self->box, box_open(&self->box, -1, CLOCK), FOLLOWER));
	EXPECT_EQ(said + 2, kernel_logged(remedy));
}

TEST_F(counter0, three_can_follow_either_occupancy)
{
	static const int events[] = { 0x11, 0x36 };

	for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
		int fds[4] = { box_open(&self->box, -1, "event=%d,umask=1", events[i]) };

		for (int n = 1; n < 4; n++) {
			fds[n] = box_open(&self->box, fds[0], "event=0x1f,thresh=%d", n);
			ASSERT_LE(0, fds[n]);
		}
		EXPECT_EQ(-EINVAL, box_open(&self->box, fds[0], FOLLOWER));

		ASSERT_EQ(0, event_enable(fds[0]));
		EXPECT_EQ(events[i], box_select(&self->box, 0) & 0xff);
		for (int n = 1; n < 4; n++)
			EXPECT_EQ(0x1f, box_select(&self->box, n) & 0xff);
		for (int n = 3; n >= 0; n--)
			close(fds[n]);
	}
}

TEST_F(counter0, it_survives_its_group_being_disabled)
{
	int leader = box_open(&self->box, -1, OCCUPANCY);
	int follower = box_open(&self->box, leader, FOLLOWER);
	struct event_count count;

	for (int round = 0; round < 2; round++) {
		ASSERT_EQ(0, event_enable(leader));
		EXPECT_EQ(0x1f, box_select(&self->box, 3) & 0xff);
		EXPECT_EQ(0, event_read(follower, &count));
		ASSERT_EQ(0, event_disable(leader));
		EXPECT_EQ(0, event_read(follower, &count));
	}
	EXPECT_NE(0, count.time_running);
}

TEST_F(counter0, it_never_follows_a_stranger)
{
	int leader = box_open(&self->box, -1, CLOCK);
	int occupancy = box_open(&self->box, leader, OCCUPANCY);
	int follower = box_open(&self->box, leader, FOLLOWER);

	ASSERT_EQ(0, event_enable(leader));
	close(occupancy);
	EXPECT_TRUE(read_comes_to_fail(follower));

	box_start(&self->box, "event=0x36,umask=0x31");
	for (int n = 0; n < 4; n++)
		EXPECT_NE(0x1f, box_select(&self->box, n) & 0xff);
}

TEST_HARNESS_MAIN
