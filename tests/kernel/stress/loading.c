// SPDX-License-Identifier: GPL-2.0
/* A program that opens events while the uncore module loads. */
#include "harness.h"

TEST(no_event_opens_until_every_box_is_there)
{
	struct perf_event_attr attr;
	pid_t loader;
	int fd;

	SKIP_UNLESS(on_model() && !access("/sys/module/phi_uncore/refcnt", F_OK),
		    "needs --kernel modular");
	/* The first box gets the same type again. */
	ASSERT_EQ(0, event_parse(&attr, "uncore_cha_0", "event=0"));
	ASSERT_EQ(0, system("rmmod phi_uncore"));

	loader = fork();
	ASSERT_GE(loader, 0);
	if (!loader)
		_exit(!!system("modprobe phi_uncore"));
	do {
		fd = event_open(&attr, -1, 0, -1);
	} while (fd == -ENOENT);

	EXPECT_EQ(0, access("/sys/bus/event_source/devices/uncore_ubox", F_OK));
	EXPECT_GE(fd, 0);
	waitpid(loader, NULL, 0);
}

TEST_HARNESS_MAIN
