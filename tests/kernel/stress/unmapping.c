// SPDX-License-Identifier: GPL-2.0
/* What the random events meet only now and then: a ring that goes while its CPU wakes readers. */
#include <sys/epoll.h>

#include "harness.h"

#define SAMPLING_CPU	1
#define PERIOD		20000
#define SAMPLED_RINGS	100
#define READERS		400

/* The header page, and one for samples. */
#define RING_BYTES	(2 * 4096)

/* The fault is a CPU that never leaves its interrupt, so that the event cannot be read. */
TEST(leaves_the_sampling_cpu_alive)
{
	struct epoll_event readable = { .events = EPOLLIN };
	struct perf_event_attr attr;
	int fd;

	SKIP_UNLESS_MODEL();
	event_init(&attr, PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS);
	attr.exclude_kernel = 1;
	attr.sample_period = PERIOD;
	attr.wakeup_events = 1;
	fd = event_open(&attr, -1, SAMPLING_CPU, -1);
	ASSERT_EQ(0, event_enable(fd));
	/* Each makes the wake-up last longer. */
	for (int i = 0; i < READERS; i++)
		ASSERT_EQ(0, epoll_ctl(epoll_create1(0), EPOLL_CTL_ADD, fd, &readable));

	ASSERT_GT(start_loop_on(SAMPLING_CPU, UINT64_MAX), 0);
	ASSERT_EQ(0, pin_to_cpu(0));

	for (int sampled = 0; sampled < SAMPLED_RINGS; sampled++) {
		struct perf_event_mmap_page *ring;

		ring = mmap(NULL, RING_BYTES, PROT_READ, MAP_SHARED, fd, 0);
		ASSERT_NE(MAP_FAILED, ring);
		while (!__atomic_load_n(&ring->data_head, __ATOMIC_RELAXED))
			;
		munmap(ring, RING_BYTES);
	}
	EXPECT_GE(event_value(fd), (uint64_t)SAMPLED_RINGS * PERIOD);
}

TEST_HARNESS_MAIN
