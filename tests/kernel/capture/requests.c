// SPDX-License-Identifier: GPL-2.0
/* What the capture device accepts, and how it refuses the rest. */
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>

#include "harness.h"
#include "lib/capture.h"

#define OCCUPANCY "event=0x11,umask=0x1"

FIXTURE(request) {
	struct capture capture;
};

FIXTURE_SETUP(request)
{
	SKIP_UNLESS_KNL();
	ASSERT_EQ(0, capture_open(&self->capture, USEC, MSEC));
	ASSERT_EQ(0, capture_add(&self->capture, "uncore_cha_0", OCCUPANCY));
}

FIXTURE_TEARDOWN(request)
{
}

static int try_timing(struct capture *capture, __u64 period_ns, __u64 duration_ns)
{
	capture->setup.period_ns = period_ns;
	capture->setup.duration_ns = duration_ns;
	return capture_set_up(capture);
}

TEST_F(request, past_a_limit_is_refused)
{
	struct capture *capture = &self->capture;

	EXPECT_EQ(-EINVAL, try_timing(capture, PHI_CAPTURE_MIN_PERIOD_NS - 1, MSEC));
	EXPECT_EQ(-EINVAL, try_timing(capture, PHI_CAPTURE_MAX_PERIOD_NS + 1, 1000 * MSEC));
	EXPECT_EQ(-EINVAL, try_timing(capture, MSEC, MSEC - 1));
	EXPECT_EQ(-EINVAL, try_timing(capture, MSEC, PHI_CAPTURE_MAX_DURATION_NS + 1));
	EXPECT_EQ(-E2BIG, try_timing(capture, 10, 1000 * MSEC));
	capture->setup.nr_events = PHI_CAPTURE_MAX_EVENTS + 1;
	EXPECT_EQ(-EINVAL, try_timing(capture, USEC, MSEC));
	capture->setup.nr_events = 0;
	EXPECT_EQ(-EINVAL, try_timing(capture, USEC, MSEC));

	capture->setup.nr_events = 1;
	EXPECT_EQ(0, try_timing(capture, MSEC, PHI_CAPTURE_MAX_DURATION_NS));
	EXPECT_EQ(-EEXIST, capture_set_up(capture));
}

TEST_F(request, for_a_second_of_microseconds_is_accepted)
{
	EXPECT_EQ(0, try_timing(&self->capture, USEC, 1000 * MSEC));
}

TEST_F(request, that_is_closed_no_longer_counts_against_the_memory_limit)
{
	/* A record of one event is 16 bytes. */
	const __u64 records = 4 * MIB;
	struct capture *capture = &self->capture;
	struct sysinfo memory;

	ASSERT_EQ(0, sysinfo(&memory));
	for (__u64 bytes = 0; bytes <= memory.totalram * memory.mem_unit / 2 &&
			      bytes <= PHI_CAPTURE_MAX_BYTES; bytes += 16 * records) {
		ASSERT_EQ(0, try_timing(capture, USEC, records * USEC));
		close(capture->fd);
		ASSERT_EQ(0, capture_open(capture, USEC, MSEC));
		ASSERT_EQ(0, capture_add(capture, "uncore_cha_0", OCCUPANCY));
	}
}

TEST_F(request, with_unknown_bits_or_bad_addresses_is_refused)
{
	struct capture *capture = &self->capture;

	capture->setup.flags = 1;
	EXPECT_EQ(-EINVAL, capture_set_up(capture));
	capture->setup.flags = 0;
	capture->events[0].reserved = 1;
	EXPECT_EQ(-EINVAL, capture_set_up(capture));
	capture->setup.events = 8;
	EXPECT_EQ(-EFAULT, capture_set_up(capture));
	EXPECT_EQ(-EINVAL, capture_run(capture));
}

TEST_F(request, to_start_in_the_far_future_is_refused)
{
	__u64 never = ~0ULL;

	ASSERT_EQ(0, capture_set_up(&self->capture));
	EXPECT_EQ(-1, ioctl(self->capture.fd, PHI_CAPTURE_RUN, &never));
	EXPECT_EQ(EINVAL, errno);
}

TEST_F(request, names_its_bad_event_and_gives_the_others_back)
{
	struct capture *capture = &self->capture;

	ASSERT_EQ(0, capture_add(capture, "cpu", "event=0xc0"));
	EXPECT_EQ(-ENODEV, capture_set_up(capture));
	EXPECT_EQ(1U, capture->setup.nr_claimed);

	/* Only counter 0 counts this event. */
	capture->events[1] = capture->events[0];
	EXPECT_EQ(-EBUSY, capture_set_up(capture));
	capture->setup.nr_events = 1;
	EXPECT_EQ(0, capture_set_up(capture));
}

TEST_F(request, from_an_unprivileged_user_is_refused_whatever_the_mode)
{
	int status;

	ASSERT_EQ(0, fchmod(self->capture.fd, 0666));
	if (!fork())
		_exit(drop_privileges() ? 0 : -capture_open(&self->capture, USEC, MSEC));
	wait(&status);
	ASSERT_EQ(0, fchmod(self->capture.fd, 0600));
	EXPECT_EQ(EPERM, WEXITSTATUS(status));
}

TEST_HARNESS_MAIN
