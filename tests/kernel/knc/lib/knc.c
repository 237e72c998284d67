// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdlib.h>

#include "knc.h"
#include "machine.h"
#include "workload.h"

int user_event_open(uint64_t config, int group_fd)
{
	struct perf_event_attr attr;

	attr = user_event(PERF_TYPE_RAW, config);
	attr.disabled = group_fd < 0;
	return event_open(&attr, 0, -1, group_fd);
}

int user_event_open_on_cpu(uint64_t config, int cpu)
{
	struct perf_event_attr attr;

	attr = user_event(PERF_TYPE_RAW, config);
	return event_open(&attr, -1, cpu, -1);
}

/* One copy, so that every call runs the same instructions. */
__attribute__((__noinline__, __noclone__)) void run_enabled(int fd, uint64_t turns)
{
	if (event_enable(fd))
		errx(EXIT_FAILURE, "cannot enable the event");
	known_loop(turns);
	if (event_disable(fd))
		errx(EXIT_FAILURE, "cannot disable the event");
}

static uint64_t increase(int leader, int fd, uint64_t turns)
{
	uint64_t before = event_value(fd);

	run_enabled(leader, turns);
	return event_value(fd) - before;
}

uint64_t loop_count(int leader, int fd)
{
	/* The first run takes the page faults. */
	increase(leader, fd, 1);
	return increase(leader, fd, 2 * TURNS) - increase(leader, fd, TURNS);
}

int unknown_nmis_logged(void)
{
	return kernel_logged("NMI received for unknown reason");
}

bool watchdog_is_on(void)
{
	char text[16];

	return file_read(text, sizeof(text), "/proc/sys/kernel/nmi_watchdog") > 0 && text[0] == '1';
}
