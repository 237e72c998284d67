// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/cli.h"
#include "kernel/kernel.h"
#include "trial.h"

/* Newer than the card's headers. */
#define SAMPLE_BRANCH_STACK	BIT_ULL(11)
#define ANY_PERIOD		100003
#define LEVELS			(PHI_ATTR_EXCLUDE_USER | PHI_ATTR_EXCLUDE_KERNEL)

static const struct target this_thread = { .pid = 0, .cpu = -1 };

/* The descriptors of a trial. */
struct opened {
	int fds[MAX_EVENTS];
	int count;
};

static void close_down_to(struct opened *opened, int count)
{
	while (opened->count > count)
		close(opened->fds[--opened->count]);
}

static bool samples(const struct request *request, const struct asked *asked)
{
	const struct asked *leader = &request->asked[asked->leader];

	if (request->asker == ASKS_OF_EVENTS)
		return asked->event.precise && !asked->event.unit->boxes;
	return request->asker == ASKS_OF_PERF_RECORD &&
	       (asked == leader || !(leader->event.modifiers & PHI_MOD_SAMPLE_READ));
}

static void make_attr(const struct request *request, const struct asked *asked,
		      struct phi_attr *attr)
{
	const struct phi_event *event = &asked->event;

	phi_attr_init(attr, event);
	if (!event->user && !event->kernel)
		attr->flags &= ~LEVELS;
	if (request->all_user || request->all_kernel)
		attr->flags = (attr->flags & ~LEVELS) |
			      (request->all_user ? PHI_ATTR_EXCLUDE_KERNEL : PHI_ATTR_EXCLUDE_USER);
	/* With :P, perf lowers the precision until the event opens. */
	if (!(event->modifiers & PHI_MOD_MOST_PRECISE))
		attr->flags |= PHI_ATTR_PRECISE(event->precise);
	if (!samples(request, asked))
		return;

	attr->sample_type = PERF_SAMPLE_IP | (request->branch_types ? SAMPLE_BRANCH_STACK : 0);
	attr->branch_sample_type = request->branch_types;
	attr->sample_period = request->period ?: ANY_PERIOD;
	/* Otherwise perf lowers a frequency that is too high. */
	if (request->strict_frequency && request->frequency) {
		attr->flags |= PHI_ATTR_FREQUENCY;
		attr->sample_period = request->frequency;
	}
}

/* Where perf would have one event for each box, the first stands for all. */
static int open_attr(struct phi_attr *attr, const struct asked *asked, struct target target,
		     int group, struct outcome *outcome)
{
	struct phi_box boxes[PHI_MAX_BOXES];
	struct phi_attr usual;
	int fd;

	if (phi_event_boxes(&asked->event, boxes)) {
		attr->type = boxes[0].type;
		target = (struct target) { .pid = -1, .cpu = boxes[0].cpu };
	}
	if (group >= 0)
		attr->flags &= ~PHI_ATTR_DISABLED;
	fd = phi_perf_open(attr, target.pid, target.cpu, group);
	if (fd != -EACCES || attr->flags & LEVELS || asked->event.unit->boxes)
		return fd;

	attr->flags |= PHI_ATTR_EXCLUDE_KERNEL;
	phi_attr_init(&usual, &asked->event);
	outcome->lost_kernel = !(usual.flags & PHI_ATTR_EXCLUDE_KERNEL);
	return phi_perf_open(attr, target.pid, target.cpu, group);
}

/* Returns the leader's descriptor, or -1. With @leader_flags added to that event's own. */
static int open_group(const struct request *request, int leader, struct target target,
		      uint64_t leader_flags, struct opened *opened, struct outcome *outcomes)
{
	int group = -1;

	for_each_asked(asked, request) {
		struct outcome *outcome = &outcomes[asked - request->asked];
		struct phi_attr attr;
		int fd;

		if (!asked->is_event || asked->leader != leader || outcome->error)
			continue;
		make_attr(request, asked, &attr);
		attr.flags |= group < 0 ? leader_flags : 0;
		fd = open_attr(&attr, asked, target, group, outcome);
		if (fd >= 0) {
			opened->fds[opened->count++] = fd;
			group = group < 0 ? fd : group;
			continue;
		}
		outcome->error = fd;
		make_attr(request, asked, &attr);
		fd = group < 0 ? -1 : open_attr(&attr, asked, target, -1, outcome);
		outcome->opens_alone = fd >= 0;
		if (fd >= 0)
			close(fd);
	}
	return group;
}

void try_group(const struct request *request, int leader, struct target target,
	       struct outcome *outcomes)
{
	struct opened opened = { .count = 0 };

	open_group(request, leader, target, 0, &opened, outcomes);
	close_down_to(&opened, 0);
}

static bool is_core_group(const struct request *request, int leader, const struct outcome *outcomes)
{
	bool has_hardware = false;

	for_each_asked(asked, request) {
		if (asked->leader != leader)
			continue;
		if (!asked->is_event || asked->event.unit->boxes ||
		    outcomes[asked - request->asked].error)
			return false;
		has_hardware |= asked->event.type != PERF_TYPE_SOFTWARE;
	}
	return has_hardware;
}

/* A pinned group takes no turns: it is on its counters at once, or cannot be read. */
static bool gets_counters(const struct request *request, int leader, struct opened *opened)
{
	struct outcome *ignored = allocate(request->list.size, sizeof(*ignored));
	int fd = open_group(request, leader, this_thread, PHI_ATTR_PINNED, opened, ignored);
	struct phi_count count;

	free(ignored);
	return fd < 0 || ioctl(fd, PERF_EVENT_IOC_ENABLE, 0) || phi_perf_read(fd, &count) != -EIO;
}

void try_scheduling(const struct request *request, struct outcome *outcomes)
{
	struct opened opened = { .count = 0 };

	for (int pinned = 1; pinned >= 0; pinned--) {
		for (int i = 0; i < request->list.size; i++) {
			bool is_pinned = request->asked[i].event.modifiers & PHI_MOD_PINNED;
			int before = opened.count;

			if (is_pinned != pinned || !is_core_group(request, i, outcomes))
				continue;
			outcomes[i].starved = !gets_counters(request, i, &opened);
			if (!pinned || outcomes[i].starved)
				close_down_to(&opened, before);
		}
	}
	close_down_to(&opened, 0);
}
