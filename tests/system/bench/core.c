// SPDX-License-Identifier: GPL-2.0
/* What the core PMU's driver costs, on either chip. */
#include <err.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "event.h"
#include "lib/meter.h"
#include "machine.h"
#include "workload.h"

#define REPEATS		201
#define SAMPLE_PERIOD	2000
#define BUFFER_BYTES	((1 + 4) * PAGE_BYTES)

static int event;

static int start_event(uint64_t config, uint64_t period)
{
	struct perf_event_attr attr;

	event_init(&attr, PERF_TYPE_HARDWARE, config);
	attr.read_format = 0;
	attr.disabled = 0;
	attr.exclude_kernel = 1;
	attr.sample_period = period;
	attr.sample_type = period ? PERF_SAMPLE_IP | PERF_SAMPLE_TID : 0;
	return must(event_open(&attr, 0, -1, -1), "perf_event_open");
}

static void read_event(void)
{
	uint64_t count;

	if (read(event, &count, sizeof(count)) != sizeof(count))
		err(EXIT_FAILURE, "read");
}

static void one_period(void)
{
	known_loop(SAMPLE_PERIOD / LOOP_INSTRUCTIONS);
}

static void yield(void)
{
	sched_yield();
}

static void measure_read(void)
{
	event = start_event(PERF_COUNT_HW_INSTRUCTIONS, 0);
	report("read-core", measure(read_event, REPEATS), 1);
	close(event);
}

static void measure_sample(void)
{
	struct cost loop = measure(one_period, REPEATS), sampled;
	struct perf_event_mmap_page *buffer;

	event = start_event(PERF_COUNT_HW_INSTRUCTIONS, SAMPLE_PERIOD);
	/* A read-only buffer is overwritten, so it never fills up. */
	buffer = mmap(NULL, BUFFER_BYTES, PROT_READ, MAP_SHARED, event, 0);
	if (buffer == MAP_FAILED)
		err(EXIT_FAILURE, "mmap");
	sampled = measure(one_period, REPEATS);
	if (!buffer->data_head)
		errx(EXIT_FAILURE, "no sample was taken");
	sampled.instructions -= loop.instructions;
	report("sample", sampled, 1);
	munmap(buffer, BUFFER_BYTES);
	close(event);
}

/* Each yield switches to a task without events, and back. */
static void measure_switch(void)
{
	struct sched_param in_turn = { .sched_priority = 1 };
	int first, second;
	pid_t partner;

	/* Only a real-time task always gives way. musl has no wrapper that works. */
	if (syscall(SYS_sched_setscheduler, 0, SCHED_FIFO, &in_turn))
		err(EXIT_FAILURE, "sched_setscheduler");
	partner = fork();
	if (partner < 0)
		err(EXIT_FAILURE, "fork");
	while (!partner)
		sched_yield();

	first = start_event(PERF_COUNT_HW_INSTRUCTIONS, 0);
	second = start_event(PERF_COUNT_HW_BRANCH_INSTRUCTIONS, 0);
	report("switch", measure(yield, REPEATS), 2);
	close(first);
	close(second);
	kill(partner, SIGKILL);
	waitpid(partner, NULL, 0);
}

int main(void)
{
	must(pin_to_cpu(0), "sched_setaffinity");
	measure_read();
	measure_sample();
	measure_switch();
	return 0;
}
