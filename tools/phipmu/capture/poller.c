// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/cli.h"
#include "kernel/kernel.h"
#include "poller.h"

#define DEVICE "/dev/phi_capture"

static int open_device(void)
{
	int fd = open(DEVICE, O_RDONLY | O_CLOEXEC);

	if (fd >= 0)
		return fd;
	if (errno == ENOENT)
		die("there is no " DEVICE "; it needs our uncore driver with CONFIG_PHI_PMU_CAPTURE");
	if (errno == EACCES || errno == EPERM)
		die("a capture needs root");
	die("cannot open " DEVICE ": %m");
}

static __noreturn void explain_refusal(const struct column *column, int error)
{
	if (error == E2BIG || error == ENOMEM)
		die("the records need more memory than the kernel will give; shorten --duration");
	if (error == EBUSY)
		die("%s has no counter free for %s: pinned events or other captures have them",
		    column->pmu, column->event);
	phi_perf_refused(-error, text_printf("%s on %s", column->event, column->pmu));
	die("%s", phipmu_error());
}

void poller_prepare(struct poller *poller, const struct phi_capture_event *events)
{
	struct phi_capture_setup setup = {
		.events		= (uintptr_t)events,
		.nr_events	= poller->stream->nr_columns,
		.period_ns	= poller->capture->period_ns,
		.duration_ns	= poller->capture->duration_ns,
	};

	poller->fd = open_device();
	if (ioctl(poller->fd, PHI_CAPTURE_SETUP, &setup))
		explain_refusal(&poller->stream->columns[setup.nr_claimed], errno);
	poller->capture->tsc_khz = setup.tsc_khz;
}

static const char *ending(int error, bool moved)
{
	switch (error) {
	case 0:
		return moved ? ENDED_COMPLETE ", after moving to another CPU" : ENDED_COMPLETE;
	case EINTR:
		return "interrupted";
	case EBUSY:
		return "stopped, because another event needed its counter";
	default:
		return "stopped, because a box did not answer";
	}
}

static void *poll_counters(void *argument)
{
	struct poller *poller = argument;
	int error = ioctl(poller->fd, PHI_CAPTURE_RUN, &poller->capture->start_tsc) ? errno : 0;

	poller->stream->ended = ending(error, sched_getcpu() != poller->stream->cpu);
	poller->failed = error;
	return NULL;
}

static void end_system_call(int number __attribute__((__unused__)))
{
}

void poller_start(struct poller *poller)
{
	pthread_attr_t attributes;
	cpu_set_t cpu;
	int error;

	signal(SIGUSR1, end_system_call);
	CPU_ZERO(&cpu);
	CPU_SET(poller->stream->cpu, &cpu);
	pthread_attr_init(&attributes);
	error = pthread_attr_setaffinity_np(&attributes, sizeof(cpu), &cpu) ?:
		pthread_create(&poller->thread, &attributes, poll_counters, poller);
	pthread_attr_destroy(&attributes);
	if (error == EINVAL)
		die("cannot poll on CPU %d: it has gone offline, or is outside our cpuset",
		    poller->stream->cpu);
	if (error)
		die("cannot poll on CPU %d: %s", poller->stream->cpu, strerror(error));
	poller->running = true;
}

bool poller_ended(struct poller *poller, bool interrupt)
{
	if (!poller->running)
		return true;
	/* Each time, since a signal that comes before the ioctl does not end it. */
	if (interrupt)
		pthread_kill(poller->thread, SIGUSR1);
	if (pthread_tryjoin_np(poller->thread, NULL))
		return false;

	poller->running = false;
	poller->stream->nr_records = lseek(poller->fd, 0, SEEK_END) / record_bytes(poller->stream);
	return true;
}

void poller_save(struct poller *poller, struct writer *writer)
{
	static char block[1 << 16];
	ssize_t length;

	for (off_t offset = 0; (length = pread(poller->fd, block, sizeof(block), offset)) > 0;
	     offset += length)
		writer_add(writer, block, length);
	if (length < 0)
		die("cannot read the records: %m");
	close(poller->fd);
}
