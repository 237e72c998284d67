// SPDX-License-Identifier: GPL-2.0
/* What the random events meet only now and then: a group that straddles CPU hotplug. */
#include "harness.h"

#define CPU	1

static int open_in_group(int leader)
{
	struct perf_event_attr attr;

	event_init(&attr, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS);
	attr.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_ID;
	return event_open(&attr, -1, CPU, leader);
}

struct group_reading {
	uint64_t size;
	struct {
		uint64_t value, id;
	} events[2];
};

/* Its size is 0 if the read fails. */
static struct group_reading read_group(int fd)
{
	struct group_reading reading;

	if (read(fd, &reading, sizeof(reading)) <= 0)
		reading.size = 0;
	return reading;
}

FIXTURE(removed) {
	int leader, member;
	uint64_t member_id, size;
};

FIXTURE_SETUP(removed)
{
	SKIP_UNLESS_MODEL();
	self->leader = open_in_group(-1);
	self->member = open_in_group(self->leader);
	ASSERT_EQ(2, read_group(self->member).size);
	self->member_id = read_group(self->member).events[1].id;

	ASSERT_EQ(0, cpu_set_online(CPU, false));
	ASSERT_EQ(0, cpu_set_online(CPU, true));

	/* Up to RHEL 7.1, hotplug leaves a group whole. */
	self->size = read_group(self->leader).size;
	ASSERT_NE(0, self->size);
}

FIXTURE_TEARDOWN(removed)
{
}

TEST_F(removed, a_leader_that_lost_its_group_takes_no_member)
{
	int newcomer = open_in_group(self->leader);

	EXPECT_EQ(self->size == 1 ? -ENODEV : 0, newcomer < 0 ? newcomer : 0);
}

/* The read goes through the leader, so a former one would be used after it is freed. */
TEST_F(removed, a_member_is_in_the_group_that_it_reads)
{
	ASSERT_EQ(self->size, read_group(self->member).size);
	EXPECT_EQ(self->member_id, read_group(self->member).events[self->size - 1].id);
}

TEST_HARNESS_MAIN
