// SPDX-License-Identifier: GPL-2.0
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "common/cli.h"
#include "counter.h"

#define TIME_TOLERANCE 0.01

/* Like the kernel's clock for events, this one is not steered by NTP. */
uint64_t counter_clock(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC_RAW, &now);
	return now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

static void count_as_missed(struct counter *counter)
{
	uint64_t now = counter_clock();

	counter->tally.missed += now - counter->seen_at;
	counter->seen_at = now;
}

bool counter_start(struct counter *counter)
{
	if (counter->fd < 0 || counter->is_started)
		return true;
	counter->is_started = !ioctl(counter->fd, PERF_EVENT_IOC_ENABLE, 0);
	if (counter->pid < 0)
		count_as_missed(counter);
	return counter->is_started;
}

void counter_close(struct counter *counter)
{
	if (counter->fd >= 0)
		close(counter->fd);
	counter->fd = -1;
	counter->is_started = false;
	counter->last = (struct phi_count) { 0 };
}

/* The only sign that the kernel gives, even when the CPU is back. */
static bool time_stands_still(const struct counter *counter)
{
	struct phi_count again;

	return !phi_perf_read(counter->fd, &again) && again.time_enabled == counter->last.time_enabled;
}

void counter_collect(struct counter *counter, const struct counter *leader, bool after_hotplug)
{
	double elapsed = counter_clock() - counter->seen_at, enabled, running;
	struct tally *tally = &counter->tally;
	struct phi_count now;

	counter->share = 0;
	if (counter->fd < 0) {
		count_as_missed(counter);
		return;
	}
	if (phi_perf_read(counter->fd, &now) ||
	    (!leader && now.time_running < counter->last.time_running)) {
		tally->failed = true;
		return;
	}
	enabled = now.time_enabled - counter->last.time_enabled;
	/* Older kernels take time from a member whenever its group is tried and does not fit. */
	running = leader ? enabled * leader->share : now.time_running - counter->last.time_running;
	counter->share = enabled ? running / enabled : 1;
	tally->value += now.value - counter->last.value;
	tally->enabled += enabled;
	tally->running += running;
	counter->last = now;
	counter->seen_at = counter_clock();

	if (counter->pid >= 0 || enabled >= elapsed)
		return;
	if (time_stands_still(counter))
		counter_close(counter);
	/* A box's event lives on, but pauses while the kernel moves it to another CPU. */
	if (counter->fd < 0 || after_hotplug)
		tally->missed += elapsed - enabled;
}

void counter_limit_enabled(struct counter *counter, double present)
{
	struct tally *tally = &counter->tally;

	/* The two are started and read one after the other, so their times differ a little. */
	tally->enabled = present * (1 - TIME_TOLERANCE) > tally->running ? present : tally->running;
}

struct tally counter_hand_over(struct counter *counter)
{
	struct tally own = counter->tally;

	/* Each CPU is scaled by itself, because an idle one does not take turns. */
	if (own.running < own.enabled)
		own.value = own.running ? own.value * own.enabled / own.running : 0;
	counter->tally = (struct tally) { 0 };
	return own;
}

void tally_merge(struct tally *sum, const struct tally *part)
{
	sum->value += part->value;
	sum->enabled += part->enabled;
	sum->running += part->running;
	sum->missed += part->missed;
	sum->failed |= part->failed;
}
