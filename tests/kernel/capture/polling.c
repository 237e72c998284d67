// SPDX-License-Identifier: GPL-2.0
/* What a capture records, and what may happen to it meanwhile. */
#include <fcntl.h>
#include <glob.h>
#include <sched.h>
#include <signal.h>

#include "harness.h"
#include "lib/capture.h"

#define OCCUPANCY	"event=0x11,umask=0x1"
#define INSERTS		"event=0x13,umask=0x1"
#define CLOCK		"event=0"
#define READS		"event=0x1,umask=0x1"
#define SILENT		"event=0x7e"
#define EDCS		8
#define STREAM_BYTES	(8 * MIB)
#define POLLING_CPU	1
#define FAULT_SWITCH	0x50484900

/* More than the kernel's own work, once a second, would end in the longest capture. */
#define GRACE_PERIODS	12

FIXTURE(capture) {
	struct capture capture;
};

static void on_signal(int number __attribute__((__unused__)))
{
}

FIXTURE_SETUP(capture)
{
	SKIP_UNLESS_KNL();
	signal(SIGUSR1, on_signal);
	ASSERT_EQ(0, pin_to_cpu(POLLING_CPU));
	ASSERT_EQ(0, capture_open(&self->capture, 100 * USEC, PHI_CAPTURE_MAX_DURATION_NS));
}

FIXTURE_TEARDOWN(capture)
{
	cpu_set_online(POLLING_CPU, true);
}

/* The device's size grows with each record, so a helper can wait for some without a clock. */
static void await_records(int fd)
{
	for (int more = 0; more < 3; more++) {
		off_t size = lseek(fd, 0, SEEK_END);

		while (lseek(fd, 0, SEEK_END) == size)
			usleep(1000);
	}
}

/* Polls while another process, on @cpu, does @job; then that one interrupts the capture. */
static int run_during(struct capture *capture, int cpu, bool (*job)(void))
{
	int error = capture_set_up(capture), status, gate[2];
	pid_t helper;

	if (error || pipe(gate))
		return error ?: -errno;
	helper = fork();
	if (!helper) {
		bool done = !pin_to_cpu(cpu);

		await_records(capture->fd);
		done = done && job();
		await_records(capture->fd);
		kill(getppid(), SIGUSR1);
		/* Its exit causes traffic of its own, so that waits for the capture's end. */
		close(gate[1]);
		_exit(read(gate[0], &status, 1) || !done);
	}
	error = capture_run(capture);
	if (error != -EINTR)
		kill(helper, SIGKILL);
	close(gate[1]);
	waitpid(helper, &status, 0);
	return error == -EINTR && status ? -ECHILD : error;
}

static void *mcdram;

static bool stream(void)
{
	stream_read(mcdram, STREAM_BYTES);
	return true;
}

static __u64 sum(const struct capture *capture, size_t first, size_t count)
{
	__u64 total = 0;

	while (count--)
		total += capture_total(capture, first++);
	return total;
}

/* It runs with counters that start just below 2^32, and just below 2^48. */
TEST_F(capture, of_a_stream_adds_up_on_the_edcs)
{
	struct capture *capture = &self->capture;
	const __u64 lines = STREAM_BYTES / LINE_BYTES;

	SKIP_UNLESS_MODEL();
	mcdram = memory_in(MCDRAM, STREAM_BYTES);
	ASSERT_NE(NULL, mcdram);
	for (int edc = 0; edc < EDCS; edc++) {
		char pmu[32];

		snprintf(pmu, sizeof(pmu), "uncore_edc_eclk_%d", edc);
		ASSERT_EQ(0, capture_add(capture, pmu, READS));
	}
	ASSERT_EQ(0, capture_add(capture, "uncore_imc_0", "event=0x3,umask=0x1"));
	ASSERT_EQ(0, capture_add(capture, "uncore_cha_5", INSERTS));

	ASSERT_EQ(-EINTR, run_during(capture, 0, stream));
	EXPECT_GE(sum(capture, 0, EDCS), lines);
	EXPECT_LE(sum(capture, 0, EDCS), lines + lines / 100);
	/* The kernel and the buffer are in DDR, whose traffic reaches the CHAs too. */
	EXPECT_GT(capture_total(capture, EDCS), 0ULL);
	EXPECT_GE(capture_total(capture, EDCS + 1), lines / CHAS * 9 / 10);
}

/* The model's first EDC, and the counter that a lone event gets there. */
#define EDC_CONFIG	"/sys/bus/pci/devices/*:18.2/config"
#define EDC_COUNTER_3	0xa18
#define EDC_TICKS_IN_5_MS 4500000

/* Only samples in close succession go by the low half, so it tries until a wrap falls there. */
TEST_F(capture, follows_a_pci_counter_over_its_wrap)
{
	const __u64 before_the_wrap = COUNTER_MASK - EDC_TICKS_IN_5_MS;
	struct capture *capture = &self->capture;
	bool seen = false;
	glob_t found;
	int config;

	SKIP_UNLESS_MODEL();
	ASSERT_EQ(0, glob(EDC_CONFIG, 0, NULL, &found));
	config = open(found.gl_pathv[found.gl_pathc - 1], O_WRONLY);
	capture->setup.duration_ns = 10 * MSEC;
	ASSERT_EQ(0, capture_add(capture, "uncore_edc_eclk_0", CLOCK));
	ASSERT_EQ(0, capture_set_up(capture));
	while (!seen) {
		ASSERT_EQ(8, pwrite(config, &before_the_wrap, 8, EDC_COUNTER_3));
		ASSERT_EQ(0, capture_run(capture));
		for (size_t i = 1; i < capture->nr_records; i++) {
			__u64 ticks = capture_word(capture, i, 0) - capture_word(capture, i - 1, 0);

			ASSERT_LE(capture_word(capture, i, 1), COUNTER_MASK);
			ASSERT_LT(capture_step(capture, i, 0), COUNTER_MASK / 2);
			seen |= capture_word(capture, i, 1) < capture_word(capture, i - 1, 1) &&
				ticks < capture->setup.tsc_khz;
		}
	}
}

/* Four records of 128 words fill a page, so a fifth without room would fault. */
TEST_F(capture, has_room_for_both_ends_and_each_run_starts_afresh)
{
	struct capture *capture = &self->capture;
	__u64 previous_end = 0;

	capture->setup.period_ns = 10 * MSEC;
	capture->setup.duration_ns = 40 * MSEC;
	for (int counter = 0; counter < 4; counter++)
		ASSERT_EQ(0, capture_add_chas(capture, CLOCK));
	capture->setup.nr_events = 127;
	ASSERT_EQ(0, capture_set_up(capture));
	for (int run = 0; run < 2 || (run < 50 && capture->nr_records < 5); run++) {
		ASSERT_EQ(0, capture_run(capture));
		ASSERT_GE(capture->nr_records, 1UL);
		ASSERT_LE(capture->nr_records, 5UL);
		ASSERT_GT(capture_word(capture, 0, 0), previous_end);
		previous_end = capture_word(capture, capture->nr_records - 1, 0);
	}
}

TEST_F(capture, keeps_to_its_period_and_duration)
{
	struct capture *capture = &self->capture;
	__u64 period;

	capture->setup.duration_ns = 200 * MSEC;
	ASSERT_EQ(0, capture_add(capture, "uncore_cha_0", CLOCK));
	ASSERT_EQ(0, capture_set_up(capture));
	ASSERT_EQ(0, capture_run(capture));
	ASSERT_GT(capture->nr_records, 1UL);
	EXPECT_LE(capture->nr_records, 2001UL);

	/* A record may be late, but the schedule never runs ahead. */
	period = capture->setup.tsc_khz / 10 - 1;
	for (size_t i = 2; i < capture->nr_records; i++) {
		ASSERT_GE(capture_word(capture, i, 0) - capture_word(capture, 0, 0), (i - 1) * period);
		ASSERT_GT(capture_word(capture, i, 0), capture_word(capture, i - 1, 0));
	}
	EXPECT_GT(capture_total(capture, 0), 0ULL);
}

static bool nothing(void)
{
	return true;
}

/* The helper sleeps on a timer of the polling CPU, so that takes interrupts too. */
TEST_F(capture, lets_interrupts_and_other_tasks_have_its_cpu)
{
	ASSERT_EQ(0, capture_add(&self->capture, "uncore_cha_0", CLOCK));
	EXPECT_EQ(-EINTR, run_during(&self->capture, POLLING_CPU, nothing));
}

/* The perf core waits for a grace period when a hardware event joins a software leader. */
static bool wait_for_grace_periods(void)
{
	struct perf_event_attr leader, member;

	event_init(&leader, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS);
	event_init(&member, PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	for (int period = 0; period < GRACE_PERIODS; period++) {
		if (event_open(&member, 0, -1, event_open(&leader, 0, -1, -1)) < 0)
			return false;
	}
	return true;
}

TEST_F(capture, lets_rcu_grace_periods_end)
{
	ASSERT_EQ(0, capture_add(&self->capture, "uncore_cha_0", CLOCK));
	EXPECT_EQ(-EINTR, run_during(&self->capture, 0, wait_for_grace_periods));
}

static bool unplug_polling_cpu(void)
{
	return !cpu_set_online(POLLING_CPU, false);
}

TEST_F(capture, goes_on_when_its_cpu_goes_offline)
{
	struct capture *capture = &self->capture;

	/* Where CPU 0 can go offline, this makes the events belong to the polling CPU too. */
	if (!cpu_set_online(0, false))
		ASSERT_EQ(0, cpu_set_online(0, true));

	ASSERT_EQ(0, capture_add(capture, "uncore_cha_0", CLOCK));
	ASSERT_EQ(-EINTR, run_during(capture, 0, unplug_polling_cpu));
	EXPECT_NE(POLLING_CPU, sched_getcpu());
	EXPECT_GT(capture_step(capture, capture->nr_records - 1, 0), 0ULL);
}

static int start_event(const char *terms)
{
	struct perf_event_attr attr;

	event_parse(&attr, "uncore_cha_0", terms);
	attr.disabled = 0;
	return event_open(&attr, -1, 0, -1);
}

/* One gets a counter of its own. The other needs the capture's, and its times show the wait. */
static bool count_with_perf(void)
{
	int beside = start_event(CLOCK), behind = start_event(OCCUPANCY);
	struct event_count counted, waited;

	usleep(20000);
	/* On 3.10 the time of an event that has not yet run can be negative. */
	return !event_read(beside, &counted) && counted.value && !event_read(behind, &waited) &&
	       !waited.value && waited.time_enabled && (int64_t)waited.time_running <= 0;
}

TEST_F(capture, shares_a_box_with_perf)
{
	ASSERT_EQ(0, capture_add(&self->capture, "uncore_cha_0", OCCUPANCY));
	EXPECT_EQ(-EINTR, run_during(&self->capture, 0, count_with_perf));
}

static int others[3];

static bool demand_counter_0(void)
{
	return !event_disable(others[0]) && start_event(OCCUPANCY ",thresh=4,inv") >= 0;
}

TEST_F(capture, stops_when_it_is_moved_off_its_counter)
{
	/* These leave it counter 0. */
	for (int i = 0; i < 3; i++)
		others[i] = start_event(CLOCK);
	ASSERT_EQ(0, capture_add(&self->capture, "uncore_cha_0", SILENT));
	EXPECT_EQ(-EBUSY, run_during(&self->capture, 0, demand_counter_0));
	/* No record has what the other event went on to count there. */
	if (on_model())
		EXPECT_EQ(0ULL, capture_total(&self->capture, 0));
}

TEST_F(capture, that_is_killed_leaves_its_counter_free)
{
	struct capture *capture = &self->capture;
	pid_t victim;
	int status;

	ASSERT_EQ(0, capture_add(capture, "uncore_cha_0", OCCUPANCY));
	ASSERT_EQ(0, capture_set_up(capture));
	victim = fork();
	if (!victim)
		_exit(capture_run(capture));
	await_records(capture->fd);
	kill(victim, SIGKILL);
	waitpid(victim, &status, 0);
	EXPECT_EQ(SIGKILL, WTERMSIG(status));
	EXPECT_LT(lseek(capture->fd, 0, SEEK_END), 90000 * 16);
	close(capture->fd);

	ASSERT_EQ(0, capture_open(capture, USEC, MSEC));
	ASSERT_EQ(0, capture_add(capture, "uncore_cha_0", OCCUPANCY));
	EXPECT_EQ(0, capture_set_up(capture));
}

static bool switch_fault_on(void)
{
	return !msr_write(0, FAULT_SWITCH, 1);
}

static void expect_clean_failure(struct __test_metadata *_metadata, struct capture *capture)
{
	EXPECT_EQ(-EIO, run_during(capture, 0, switch_fault_on));
	msr_write(0, FAULT_SWITCH, 0);
	EXPECT_GT(capture->nr_records, 1UL);
	EXPECT_LT(capture_total(capture, 0), 1ULL << 30);
}

TEST_F(capture, of_a_box_that_starts_reading_all_ones_ends_in_an_error)
{
	SKIP_UNLESS(model_has_fault("all-ones"), "needs phivm --fault all-ones");
	ASSERT_EQ(0, capture_add(&self->capture, "uncore_edc_eclk_0", READS));
	expect_clean_failure(_metadata, &self->capture);
}

TEST_F(capture, of_an_msr_that_starts_faulting_ends_in_an_error)
{
	SKIP_UNLESS(model_has_fault("late-msr-fault"), "needs phivm --fault late-msr-fault");
	ASSERT_EQ(0, capture_add(&self->capture, "uncore_cha_0", OCCUPANCY));
	expect_clean_failure(_metadata, &self->capture);
}

TEST_HARNESS_MAIN
