// SPDX-License-Identifier: GPL-2.0
/* What a box accepts, and the error for everything else. */
#include <errno.h>
#include <sys/mman.h>

#include "each_type.h"

#define THRESHOLD	0xff000000U
/* It may clear itself, so only the trace shows it. */
#define QUEUE_RESET	(1U << 16)

static struct perf_event_attr clock_of(const struct box *box)
{
	struct perf_event_attr attr = { 0 };

	event_parse(&attr, box->pmu, CLOCK);
	return attr;
}

TEST_F(each_type, each_config_bit_reaches_the_select_or_is_dropped)
{
	const struct box_type *type = variant->type;

	for (int bit = 0; bit < 64; bit++) {
		unsigned long long config = 1ULL << bit;
		int fd = box_open(&self->box, -1, "config=%#llx", config);

		if (config & THRESHOLD & ~type->select_bits) {
			EXPECT_EQ(-EINVAL, fd) TH_LOG("bit %d", bit);
			continue;
		}
		ASSERT_EQ(0, event_enable(fd)) TH_LOG("bit %d", bit);
		EXPECT_EQ((config & type->select_bits & ~QUEUE_RESET) | SELECT_ENABLE,
			  box_select(&self->box, type->nr_counters - 1) & ~QUEUE_RESET);
		close(fd);
	}
}

/* As from a program that also copies the umask there. */
TEST_F(each_type, a_value_left_in_config1_does_no_harm)
{
	EXPECT_TRUE(count_rises(box_start(&self->box, CLOCK ",config1=1")));
	EXPECT_TRUE(count_rises(box_start(&self->box, CLOCK ",config1=%#llx", ~0ULL)));
}

TEST_F(each_type, what_a_box_cannot_do_has_its_errno)
{
	const struct perf_event_attr plain = clock_of(&self->box);
	struct perf_event_attr attr = plain;
	int cpu = box_cpu(&self->box);

	EXPECT_EQ(-EINVAL, event_open(&attr, 0, -1, -1));
	EXPECT_EQ(-EINVAL, event_open(&attr, 0, cpu, -1));

	attr.sample_period = 1000;
	EXPECT_EQ(-EOPNOTSUPP, event_open(&attr, -1, cpu, -1));
	attr.freq = 1;
	EXPECT_EQ(-EOPNOTSUPP, event_open(&attr, -1, cpu, -1));

	attr = plain;
	attr.exclude_kernel = 1;
	EXPECT_EQ(-EINVAL, event_open(&attr, -1, cpu, -1));
	attr = plain;
	attr.exclude_user = 1;
	EXPECT_EQ(-EINVAL, event_open(&attr, -1, cpu, -1));
	attr = plain;
	attr.exclude_hv = 1;
	EXPECT_EQ(-EINVAL, event_open(&attr, -1, cpu, -1));
	attr = plain;
	attr.exclude_idle = 1;
	EXPECT_EQ(-EINVAL, event_open(&attr, -1, cpu, -1));
	attr = plain;
	attr.exclude_host = 1;
	EXPECT_EQ(-EINVAL, event_open(&attr, -1, cpu, -1));
	attr = plain;
	attr.exclude_guest = 1;
	EXPECT_GE(event_open(&attr, -1, cpu, -1), 0);
}

TEST_F(each_type, an_unprivileged_user_gets_nothing)
{
	char paranoid[8];

	ASSERT_GT(file_read(paranoid, sizeof(paranoid), "/proc/sys/kernel/perf_event_paranoid"), 0);
	SKIP_UNLESS(atoi(paranoid) > 0, "perf_event_paranoid lets everyone count");
	ASSERT_EQ(0, drop_privileges());
	EXPECT_EQ(-EACCES, box_open(&self->box, -1, CLOCK));
}

FIXTURE(one_cha) {
	struct box box;
};

FIXTURE_SETUP(one_cha)
{
	SKIP_UNLESS_KNL();
	self->box = box_of(&cha, 0);
}

FIXTURE_TEARDOWN(one_cha)
{
}

TEST_F(one_cha, a_group_stays_on_one_box)
{
	struct box other = box_of(&cha, 1);
	int leader = box_open(&self->box, -1, CLOCK);
	struct perf_event_attr software;

	EXPECT_EQ(-EINVAL, box_open(&other, leader, CLOCK));

	event_init(&software, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK);
	EXPECT_GE(event_open(&software, -1, box_cpu(&self->box), leader), 0);
	EXPECT_GE(box_open(&self->box, leader, CLOCK), 0);
}

TEST_F(one_cha, any_cpu_may_open_and_read)
{
	struct perf_event_attr attr = clock_of(&self->box);
	int cpu = cpu_count() - 1;
	int fd = event_open(&attr, -1, cpu, -1);

	ASSERT_EQ(0, pin_to_cpu(cpu));
	ASSERT_EQ(0, event_enable(fd));
	EXPECT_TRUE(count_rises(fd));
}

TEST_F(one_cha, rdpmc_is_not_offered)
{
	struct perf_event_mmap_page *page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED,
						 box_start(&self->box, CLOCK), 0);

	ASSERT_NE(MAP_FAILED, page);
	EXPECT_EQ(0, page->index);
}

TEST_F(one_cha, occupancy_events_need_counter_0)
{
	static const int events[] = { 0x11, 0x36 };

	for (size_t i = 0; i < ARRAY_SIZE(events); i++) {
		int fd = box_start(&self->box, "event=%d", events[i]);

		EXPECT_EQ(0, box_busy_counter(&self->box));
		EXPECT_EQ(-EINVAL, box_open(&self->box, fd, "event=0x11,umask=2"));
		close(fd);
	}
}

TEST_F(one_cha, an_event_makes_room_for_one_that_needs_its_counter)
{
	struct event_count count;
	int fds[4];

	for (int i = 0; i < 4; i++)
		fds[i] = box_start(&self->box, CLOCK);
	close(fds[0]);
	ASSERT_EQ(SELECT_ENABLE, box_select(&self->box, 0));

	fds[0] = box_start(&self->box, "event=0x11,umask=1");
	EXPECT_EQ(SELECT_ENABLE | 0x111, box_select(&self->box, 0));
	for (int i = 1; i < 4; i++)
		EXPECT_TRUE(count_rises(fds[i]));
	ASSERT_EQ(0, event_read(fds[0], &count));
	EXPECT_GT(count.time_running, 0);
}

TEST_F(one_cha, an_event_that_makes_room_keeps_its_count)
{
	int fds[4];

	SKIP_UNLESS_MODEL();
	for (int i = 0; i < 4; i++)
		fds[i] = box_start(&self->box, SILENT);
	close(fds[0]);
	box_advance_counter(&self->box, 0, 1000);

	box_start(&self->box, "event=0x11,umask=2");
	box_advance_counter(&self->box, 3, 234);
	EXPECT_EQ(1234, event_value(fds[3]));
}

TEST(m2pcie_egress_not_empty_needs_counter_0_or_1)
{
	struct box box = box_of(&m2pcie, 0);
	int leader;

	SKIP_UNLESS_KNL();
	leader = box_open(&box, -1, CLOCK);
	EXPECT_GE(box_open(&box, leader, "event=0x23,umask=1"), 0);
	EXPECT_GE(box_open(&box, leader, "event=0x23,umask=2"), 0);
	EXPECT_EQ(-EINVAL, box_open(&box, leader, "event=0x23,umask=4"));

	ASSERT_EQ(0, event_enable(leader));
	EXPECT_EQ(0x23, box_select(&box, 0) & 0xff);
	EXPECT_EQ(0x23, box_select(&box, 1) & 0xff);
}

/* libpfm4's name for the box has no counters of its own. */
TEST(both_names_of_an_imc_uclk_share_its_counters)
{
	struct box box = box_of(&imc_uclk, 1), other_name = box;
	int first, second;

	SKIP_UNLESS_KNL();
	strcpy(other_name.pmu, "uncore_mc_uclk_1");
	first = box_start(&box, CLOCK);
	second = box_start(&other_name, CLOCK ",umask=1");
	EXPECT_EQ(SELECT_ENABLE, box_select(&box, 3));
	EXPECT_EQ(SELECT_ENABLE | 0x100, box_select(&box, 2));
	close(second);
	EXPECT_TRUE(count_rises(first));
}

TEST_HARNESS_MAIN
