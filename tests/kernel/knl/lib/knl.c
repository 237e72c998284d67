// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "knl.h"

struct perf_event_attr offcore_event(uint64_t config, uint64_t value)
{
	struct perf_event_attr attr = user_event(PERF_TYPE_RAW, config);

	attr.config1 = value;
	return attr;
}

uint64_t time_waited(int fd)
{
	struct event_count count;

	if (event_read(fd, &count))
		errx(EXIT_FAILURE, "cannot read the event");
	return count.time_enabled - count.time_running;
}

uint64_t count_scale(void)
{
	const char *setting = strstr(getenv("PHIVM_SET") ?: "", "core-scale=");

	return setting ? strtoull(strchr(setting, '=') + 1, NULL, 0) : 1;
}
