// SPDX-License-Identifier: GPL-2.0
/* Each allocation of loading the module, opening an event or a capture fails in its turn. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/klog.h>
#include <sys/syscall.h>

#include "harness.h"
#include "../capture/lib/capture.h"

#define FAIL_NTH	"/proc/self/fail-nth"
#define TIMEOUT_S	3000
#define SYSLOG_READ_CLEAR	4

FIXTURE(allocation) {
	int fail_nth;
};

FIXTURE_SETUP(allocation)
{
	self->fail_nth = open(FAIL_NTH, O_RDWR);
	SKIP_UNLESS(on_model() && self->fail_nth >= 0, "needs --kernel debug");
	ASSERT_EQ(0, file_write("0", "/sys/kernel/debug/failslab/verbose"));
	ASSERT_EQ(0, file_write("N", "/sys/kernel/debug/failslab/ignore-gfp-wait"));
}

FIXTURE_TEARDOWN(allocation)
{
}

static void fail_allocation(int fail_nth, int nth)
{
	dprintf(fail_nth, "%d", nth);
}

/* Turns the fault off. */
static bool an_allocation_failed(int fail_nth)
{
	char left[16] = "";

	pread(fail_nth, left, sizeof(left) - 1, 0);
	fail_allocation(fail_nth, 0);
	return atoi(left) == 0;
}

/* Since the last call. The module loader warns when an allocation for a static key fails. */
static const char *kernel_complaint(void)
{
	static char log[1 << 17];
	int length = klogctl(SYSLOG_READ_CLEAR, log, sizeof(log) - 1);

	if (length < 0)
		return "the kernel's log cannot be read";
	log[length] = '\0';
	for (char *line = strtok(log, "\n"); line; line = strtok(NULL, "\n")) {
		if ((strstr(line, "WARNING:") || strstr(line, "BUG:") || strstr(line, "UBSAN:")) &&
		    !strstr(line, "kernel/jump_label.c"))
			return line;
	}
	return NULL;
}

static size_t count_pmus(void)
{
	size_t count;
	glob_t found;

	if (glob("/sys/bus/event_source/devices/*uncore*", 0, NULL, &found))
		return 0;
	count = found.gl_pathc;
	globfree(&found);
	return count;
}

TEST_F_TIMEOUT(allocation, loading_is_whole_or_not_at_all, TIMEOUT_S)
{
	size_t nr_pmus = count_pmus();
	int module, nth = 0, refusals = 0;
	glob_t path;
	bool failed;

	SKIP_UNLESS(cpu_is_knl(), "needs an uncore");
	ASSERT_GT(nr_pmus, 0);
	ASSERT_EQ(0, glob("/lib/modules/*/phi_uncore.ko", 0, NULL, &path));
	module = open(path.gl_pathv[0], O_RDONLY);

	do {
		const char *complaint;
		bool loaded;

		syscall(SYS_delete_module, "phi_uncore", 0);
		fail_allocation(self->fail_nth, ++nth);
		loaded = !syscall(SYS_finit_module, module, "", 0);
		failed = an_allocation_failed(self->fail_nth);

		ASSERT_EQ(loaded ? nr_pmus : 0, count_pmus()) TH_LOG("allocation %d", nth);
		complaint = kernel_complaint();
		ASSERT_EQ(NULL, complaint) TH_LOG("allocation %d: %s", nth, complaint);
		refusals += !loaded;
	} while (failed);

	TH_LOG("%d of %d failed allocations stopped the load", refusals, nth - 1);
	EXPECT_GT(refusals, (int)nr_pmus);
}

static void open_despite_failures(struct __test_metadata *_metadata, int fail_nth,
				  struct perf_event_attr *attr, pid_t pid, int cpu)
{
	int nth = 0, fd;

	for (;;) {
		fail_allocation(fail_nth, ++nth);
		fd = event_open(attr, pid, cpu, -1);
		if (!an_allocation_failed(fail_nth))
			break;
		if (fd < 0)
			EXPECT_EQ(-ENOMEM, fd) TH_LOG("allocation %d", nth);
		close(fd);
	}
	EXPECT_GT(nth, 2);
	ASSERT_EQ(0, event_enable(fd));
	known_loop(100000);
	EXPECT_GT(event_value(fd), 0);
	EXPECT_EQ(NULL, kernel_complaint());
	close(fd);
}

TEST_F(allocation, a_core_event_fails_cleanly)
{
	struct perf_event_attr attr;

	event_init(&attr, PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	open_despite_failures(_metadata, self->fail_nth, &attr, 0, -1);
}

/* Such an event is tried out on a copy of the CPU's state, which is allocated. */
TEST_F(allocation, a_branch_sampling_event_fails_cleanly)
{
	struct perf_event_attr attr;

	SKIP_UNLESS(cpu_is_knl(), "needs LBR");
	event_init(&attr, PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS);
	attr.sample_period = 1000000;
	attr.sample_type = PERF_SAMPLE_BRANCH_STACK;
	attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
	open_despite_failures(_metadata, self->fail_nth, &attr, 0, -1);
}

TEST_F(allocation, an_uncore_event_fails_cleanly)
{
	struct perf_event_attr attr;

	SKIP_UNLESS(cpu_is_knl(), "needs an uncore");
	ASSERT_EQ(0, event_parse(&attr, "uncore_ubox", "event=0"));
	open_despite_failures(_metadata, self->fail_nth, &attr, -1, 0);
}

/* It takes every counter of its box, so one that a failed try kept would stop the next. */
TEST_F(allocation, a_capture_fails_cleanly)
{
	struct capture capture;
	int nth = 0, error;

	SKIP_UNLESS(cpu_is_knl(), "needs an uncore");
	ASSERT_EQ(0, capture_open(&capture, 100 * USEC, MSEC));
	ASSERT_EQ(0, capture_add(&capture, "uncore_ubox", "event=0"));
	ASSERT_EQ(0, capture_add(&capture, "uncore_ubox", "event=0"));
	close(capture.fd);

	for (;;) {
		fail_allocation(self->fail_nth, ++nth);
		capture.fd = open(CAPTURE_DEVICE, O_RDONLY);
		error = capture.fd < 0 ? -errno : capture_set_up(&capture);
		if (!an_allocation_failed(self->fail_nth))
			break;
		if (error)
			EXPECT_EQ(-ENOMEM, error) TH_LOG("allocation %d", nth);
		close(capture.fd);
	}
	EXPECT_GT(nth, 6);
	ASSERT_EQ(0, error);
	EXPECT_EQ(0, capture_run(&capture));
	EXPECT_GT(capture.nr_records, 0);
	EXPECT_EQ(NULL, kernel_complaint());
}

TEST_HARNESS_MAIN
