// SPDX-License-Identifier: GPL-2.0
/* The CPU that has the uncore events goes offline. */
#include "harness.h"
#include "lib/box.h"

FIXTURE(hotplug) {
	struct box box;
	int cpu;
};

FIXTURE_VARIANT(hotplug) {
	const struct box_type *type;
	const char *pmu;
};

FIXTURE_VARIANT_ADD(hotplug, msr_box)		{ &cha, "uncore_cha_0" };
FIXTURE_VARIANT_ADD(hotplug, pci_box)		{ &imc, "uncore_imc_0" };
FIXTURE_VARIANT_ADD(hotplug, libpfm_name)	{ &imc_uclk, "uncore_mc_uclk_0" };

FIXTURE_SETUP(hotplug)
{
	SKIP_UNLESS_MODEL();
	self->box = box_of(variant->type, 0);
	strcpy(self->box.pmu, variant->pmu);
	self->cpu = box_cpu(&self->box);
	if (!self->cpu)
		SKIP_UNLESS_KERNEL_HAS("cpu0-hotplug");
}

FIXTURE_TEARDOWN(hotplug)
{
	cpu_set_online(self->cpu, true);
}

TEST_F(hotplug, events_follow_and_lose_nothing)
{
	int clock = box_start(&self->box, CLOCK);
	int counter = box_busy_counter(&self->box);
	int member = box_open(&self->box, clock, SILENT);

	/* These must not take a turn from the others while they move. */
	for (int i = 0; i < 3; i++)
		ASSERT_GE(box_open(&self->box, -1, CLOCK), 0);

	/* A restart would clear the box, and this amount with it. */
	box_advance_counter(&self->box, counter - 1, 1234);

	ASSERT_EQ(0, cpu_set_online(self->cpu, false));
	EXPECT_NE(self->cpu, box_cpu(&self->box));
	EXPECT_TRUE(count_rises(clock));
	EXPECT_EQ(1234, event_value(member));
	EXPECT_EQ(1234, box_counter(&self->box, counter - 1));

	ASSERT_EQ(0, event_disable(clock));
	EXPECT_EQ(box_counter(&self->box, counter), event_value(clock));
}

TEST_F(hotplug, a_disabled_event_follows_and_stays_disabled)
{
	int disabled = box_open(&self->box, -1, CLOCK);
	struct event_count count;

	ASSERT_EQ(0, cpu_set_online(self->cpu, false));
	ASSERT_EQ(0, event_read(disabled, &count));
	EXPECT_EQ(0, count.value);
	EXPECT_EQ(0, count.time_enabled);
	EXPECT_EQ(-1, box_busy_counter(&self->box));
	ASSERT_EQ(0, event_enable(disabled));
	EXPECT_TRUE(count_rises(disabled));
	EXPECT_TRUE(count_rises(box_start(&self->box, CLOCK)));
}

/* The request waits for the move of its box, and goes ahead the moment that is over. */
TEST_F(hotplug, an_event_enabled_during_the_move_stays_enabled)
{
	int fd = box_open(&self->box, -1, CLOCK);
	pid_t child;

	ASSERT_EQ(0, pin_to_cpu(!self->cpu));
	child = fork();
	ASSERT_GE(child, 0);
	if (!child)
		_exit(-cpu_set_online(self->cpu, false));

	while (box_cpu(&self->box) == self->cpu)
		ASSERT_EQ(0, waitpid(child, NULL, WNOHANG) && box_cpu(&self->box) == self->cpu);
	ASSERT_EQ(0, event_enable(fd));
	waitpid(child, NULL, 0);
	EXPECT_TRUE(count_rises(fd));
}

TEST_HARNESS_MAIN
