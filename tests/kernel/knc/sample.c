// SPDX-License-Identifier: GPL-2.0
/* Overflow interrupts. Unless it says so, no test takes enough samples to be throttled. */
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include "lib/fixture.h"
#include "lib/page.h"

#define PERIOD		5003
#define MOST_ROUNDS	2000
#define SYSCTL		"/proc/sys/kernel/"

struct sampler {
	int fd;
	struct perf_event_mmap_page *page;
};

static void sampler_init(struct perf_event_attr *attr, uint64_t config, uint64_t period)
{
	*attr = user_event(PERF_TYPE_RAW, config);
	attr->sample_period = period;
	attr->sample_type = SAMPLE_FIELDS;
}

static struct sampler sampler_open_attr(struct perf_event_attr *attr, int group_fd)
{
	int fd;

	attr->disabled = group_fd < 0;
	fd = event_open(attr, 0, -1, group_fd);
	return (struct sampler){ fd, page_map(fd) };
}

static struct sampler sampler_open(uint64_t config, uint64_t period, int group_fd)
{
	struct perf_event_attr attr;

	sampler_init(&attr, config, period);
	return sampler_open_attr(&attr, group_fd);
}

/* One sample for each full period, all in the loop, and no event lost over them. */
static void expect_loop_samples(struct __test_metadata *_metadata, struct sampler sampler,
				uint64_t period, uint64_t events)
{
	struct samples samples = page_samples(sampler.page);

	EXPECT_BETWEEN(events, events + OVERHEAD, event_value(sampler.fd));
	EXPECT_EQ(events / period, samples.total);
	EXPECT_EQ(samples.total, samples.in_loop);
	EXPECT_EQ(samples.total * period, samples.events);
}

static void expect_two_samplers(struct __test_metadata *_metadata, uint64_t instruction_period,
				uint64_t branch_period)
{
	struct sampler instructions = sampler_open(INSTRUCTIONS, instruction_period, -1);
	struct sampler branches = sampler_open(BRANCHES, branch_period, instructions.fd);
	int unknown_nmis = unknown_nmis_logged();

	run_enabled(instructions.fd, TURNS);
	expect_loop_samples(_metadata, instructions, instruction_period, TURNS * LOOP_INSTRUCTIONS);
	expect_loop_samples(_metadata, branches, branch_period, TURNS * LOOP_BRANCHES);
	EXPECT_EQ(unknown_nmis, unknown_nmis_logged());
}

TEST_F(knc, one_counter_samples_each_period)
{
	struct sampler sampler = sampler_open(INSTRUCTIONS, PERIOD, -1);

	run_enabled(sampler.fd, TURNS);
	expect_loop_samples(_metadata, sampler, PERIOD, TURNS * LOOP_INSTRUCTIONS);
}

TEST_F(knc, both_counters_sample_at_once)
{
	expect_two_samplers(_metadata, PERIOD, 3001);
}

TEST_F(knc, overflows_at_the_same_moment_give_two_samples)
{
	expect_two_samplers(_metadata, LOOP_INSTRUCTIONS * PERIOD, PERIOD);
}

TEST_F(knc, sampling_does_not_disturb_the_other_counter)
{
	struct sampler sampler = sampler_open(INSTRUCTIONS, 4 * PERIOD, -1);
	int branches = user_event_open(BRANCHES, sampler.fd);

	EXPECT_COUNT(loop_count(sampler.fd, branches), TURNS * LOOP_BRANCHES);
	EXPECT_EQ(event_value(sampler.fd) / (4 * PERIOD), page_samples(sampler.page).total);
}

TEST_F(knc, a_sampler_that_the_interrupt_stops_leaves_the_other_running)
{
	struct sampler limited = sampler_open(INSTRUCTIONS, PERIOD, -1);
	struct sampler other = sampler_open(BRANCHES, PERIOD, -1);

	ASSERT_EQ(0, ioctl(limited.fd, PERF_EVENT_IOC_REFRESH, 3));
	run_enabled(other.fd, TURNS);
	EXPECT_EQ(3, page_samples(limited.page).total);
	expect_loop_samples(_metadata, other, PERIOD, TURNS * LOOP_BRANCHES);
}

TEST_F(knc, kernel_mode_is_sampled)
{
	struct perf_event_attr attr;
	struct sampler sampler;
	struct samples samples;

	sampler_init(&attr, INSTRUCTIONS, 10 * PERIOD);
	attr.exclude_kernel = 0;
	attr.exclude_user = 1;
	sampler = sampler_open_attr(&attr, -1);

	ASSERT_EQ(0, event_enable(sampler.fd));
	while (event_value(sampler.fd) < 20 * attr.sample_period)
		syscall(SYS_getppid);
	ASSERT_EQ(0, event_disable(sampler.fd));
	samples = page_samples(sampler.page);
	/* An overflow while the task is being switched out has no event to go to. */
	EXPECT_BETWEEN(15, event_value(sampler.fd) / attr.sample_period, samples.total);
	/* An interrupt may skid across the return to user mode. */
	EXPECT_GT(samples.in_kernel, samples.total / 2);
}

TEST_F(knc, a_frequency_keeps_giving_samples)
{
	struct perf_event_attr attr;
	struct sampler sampler;

	sampler_init(&attr, CYCLES, 1000);
	attr.freq = 1;
	sampler = sampler_open_attr(&attr, -1);

	ASSERT_EQ(0, event_enable(sampler.fd));
	for (int round = 0; round < MOST_ROUNDS && page_samples(sampler.page).total < 50; round++)
		known_loop(TURNS);
	EXPECT_GE(page_samples(sampler.page).total, 50);
}

/* The kernel refuses a new rate while its own adjustment is off, as it is in phivm. */
static int set_sample_rate(const char *rate)
{
	int error;

	file_write("25", SYSCTL "perf_cpu_time_max_percent");
	error = file_write(rate, SYSCTL "perf_event_max_sample_rate");
	file_write("0", SYSCTL "perf_cpu_time_max_percent");
	return error;
}

TEST_F(knc, a_throttled_sampler_resumes_and_the_other_counter_stays_exact)
{
	struct sampler sampler = sampler_open(INSTRUCTIONS, PERIOD, -1);
	int branches = user_event_open(BRANCHES, -1);
	uint64_t rounds = 0;
	char rate[16];

	SKIP_UNLESS_MODEL();
	ASSERT_GT(file_read(rate, sizeof(rate), SYSCTL "perf_event_max_sample_rate"), 0);
	ASSERT_EQ(0, set_sample_rate("1000"));
	EXPECT_EQ(0, event_enable(sampler.fd));
	for (; rounds < MOST_ROUNDS && page_samples(sampler.page).after_throttling < 20; rounds++)
		run_enabled(branches, TURNS);
	EXPECT_GE(page_samples(sampler.page).after_throttling, 20);
	EXPECT_BETWEEN(rounds * TURNS, rounds * (TURNS + OVERHEAD / 10), event_value(branches));
	EXPECT_EQ(0, set_sample_rate(rate));
}

TEST_F(knc, precise_samples_and_branch_records_are_refused)
{
	struct perf_event_attr attr;

	sampler_init(&attr, CYCLES, PERIOD);
	attr.precise_ip = 1;
	EXPECT_EQ(kernel_has("precise-ip") ? -EOPNOTSUPP : -EINVAL, event_open(&attr, 0, -1, -1));

	sampler_init(&attr, CYCLES, PERIOD);
	attr.sample_type |= PERF_SAMPLE_BRANCH_STACK;
	attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
	EXPECT_EQ(kernel_has("branch-stack") ? -EOPNOTSUPP : -E2BIG, event_open(&attr, 0, -1, -1));
}

TEST_HARNESS_MAIN
