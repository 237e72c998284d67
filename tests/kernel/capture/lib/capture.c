// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "capture.h"
#include "event.h"

int capture_open(struct capture *capture, __u64 period_ns, __u64 duration_ns)
{
	*capture = (struct capture){
		.fd = open(CAPTURE_DEVICE, O_RDONLY),
		.setup = { .period_ns = period_ns, .duration_ns = duration_ns },
	};
	capture->setup.events = (uintptr_t)capture->events;
	return capture->fd < 0 ? -errno : 0;
}

int capture_add(struct capture *capture, const char *pmu, const char *terms)
{
	struct perf_event_attr attr;
	int error = event_parse(&attr, pmu, terms);

	if (!error)
		capture->events[capture->setup.nr_events++] = (struct phi_capture_event){
			.type = attr.type, .config = attr.config, .config1 = attr.config1,
		};
	return error;
}

int capture_add_chas(struct capture *capture, const char *terms)
{
	int error = 0;

	for (int cha = 0; cha < CHAS && !error; cha++) {
		char pmu[32];

		snprintf(pmu, sizeof(pmu), "uncore_cha_%d", cha);
		error = capture_add(capture, pmu, terms);
	}
	return error;
}

int capture_set_up(struct capture *capture)
{
	return ioctl(capture->fd, (int)PHI_CAPTURE_SETUP, &capture->setup) ? -errno : 0;
}

int capture_poll(struct capture *capture)
{
	__u64 long_ago = 0;

	return ioctl(capture->fd, PHI_CAPTURE_RUN, &long_ago) ? -errno : 0;
}

void capture_fetch(struct capture *capture)
{
	off_t bytes = lseek(capture->fd, 0, SEEK_END);

	capture->records = realloc(capture->records, bytes + 1);
	if (!capture->records || pread(capture->fd, capture->records, bytes + 1, 0) != bytes)
		err(EXIT_FAILURE, "cannot read the records");
	capture->nr_records = bytes / sizeof(__u64) / (1 + capture->setup.nr_events);
}

int capture_run(struct capture *capture)
{
	int error = capture_poll(capture);

	capture_fetch(capture);
	return error;
}

__u64 capture_total(const struct capture *capture, size_t event)
{
	__u64 total = 0;

	for (size_t record = 1; record < capture->nr_records; record++)
		total += capture_step(capture, record, event);
	return total;
}
