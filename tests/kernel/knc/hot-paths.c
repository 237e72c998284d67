// SPDX-License-Identifier: GPL-2.0
/*
 * For cost.sh: takes samples, then switches tasks with two events open. It marks
 * both in the model's trace, and prints the guest instructions that each adds.
 */
#include <err.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "lib/knc.h"
#include "lib/page.h"
#include "machine.h"
#include "workload.h"

#define REPEATS		30
#define SAMPLES		10
#define PERIOD		4000

enum mark { MARK_OTHER, MARK_SAMPLES, MARK_SWITCH };

static int to_partner[2], from_partner[2];

static void sampled_loop(void)
{
	known_loop(SAMPLES * PERIOD / LOOP_INSTRUCTIONS);
}

static void switch_out_and_in(void)
{
	char byte = 0;

	if (write(to_partner[1], &byte, 1) != 1 || read(from_partner[0], &byte, 1) != 1)
		err(EXIT_FAILURE, "the partner has gone");
}

static void start_partner(void)
{
	char byte;

	if (pipe(to_partner) || pipe(from_partner))
		err(EXIT_FAILURE, "cannot make a pipe");
	if (fork())
		return;
	close(to_partner[1]);
	while (read(to_partner[0], &byte, 1) == 1 && write(from_partner[1], &byte, 1) == 1)
		;
	_exit(0);
}

/*
 * The least, since a timer interrupt adds to some runs. Unlike a counter, the
 * model's meter runs on while the driver has stopped the PMU.
 */
static int instructions_of(void (*work)(void), enum mark mark)
{
	uint64_t least = UINT64_MAX;

	for (int run = 0; run < REPEATS; run++) {
		uint64_t before, spent;

		model_mark(mark);
		before = model_meter(METER_INSTRUCTIONS);
		work();
		spent = model_meter(METER_INSTRUCTIONS) - before;
		model_mark(MARK_OTHER);
		if (spent < least)
			least = spent;
	}
	return least;
}

static void start(int fd)
{
	if (fd < 0 || event_enable(fd))
		errx(EXIT_FAILURE, "cannot count");
}

int main(void)
{
	struct sched_param real_time = { .sched_priority = 1 };
	struct perf_event_attr attr;
	int plain_loop, plain_switch, fd;

	/* The fair scheduler's own work depends on the clock. */
	if (pin_to_cpu(0) || syscall(SYS_sched_setscheduler, 0, SCHED_FIFO, &real_time))
		errx(EXIT_FAILURE, "cannot have CPU 0 to itself");
	start_partner();
	plain_loop = instructions_of(sampled_loop, MARK_OTHER);
	plain_switch = instructions_of(switch_out_and_in, MARK_OTHER);

	fd = user_event_open(INSTRUCTIONS, -1);
	if (user_event_open(BRANCHES, fd) < 0)
		errx(EXIT_FAILURE, "cannot count");
	start(fd);
	printf("switch %d\n", instructions_of(switch_out_and_in, MARK_SWITCH) - plain_switch);
	event_disable(fd);

	attr = user_event(PERF_TYPE_RAW, INSTRUCTIONS);
	attr.sample_period = PERIOD;
	attr.sample_type = SAMPLE_FIELDS;
	fd = event_open(&attr, 0, -1, -1);
	page_map(fd);
	start(fd);
	printf("sample %d\n", (instructions_of(sampled_loop, MARK_SAMPLES) - plain_loop) / SAMPLES);
	return 0;
}
