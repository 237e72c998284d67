// SPDX-License-Identifier: GPL-2.0
/*
 * Uses every PMU in ways that mainline's drivers accept too. At each moment
 * worth comparing it marks the model's trace, and prints the mark and its name.
 */
#include <err.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "event.h"
#include "machine.h"
#include "workload.h"

#define MSR_TRACE_MARK	0x50484901
#define NR_BOXES	66
#define MOST_COUNTERS	4
#define PERIOD		100000

#define KNL_OFFCORE_READS	"event=0xb7,umask=1,offcore_rsp=0x10001"
#define KNL_OFFCORE_MCDRAM	"event=0xb7,umask=2,offcore_rsp=0x180608000"

#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(*(array)))

static const struct box_type {
	const char *name;
	int nr_boxes, nr_counters;
	bool has_fixed;
} box_types[] = {
	{ "cha", 38, 4, false }, { "edc_eclk", 8, 4, true }, { "edc_uclk", 8, 4, true },
	{ "imc", 6, 4, true }, { "imc_uclk", 2, 4, true }, { "m2pcie", 1, 4, false },
	{ "irp", 1, 2, false }, { "pcu", 1, 4, false }, { "ubox", 1, 2, true },
};

static const struct box_type *const cha = &box_types[0];

static const char *phase;
static int fds[NR_BOXES * MOST_COUNTERS], nr_fds;

/* From this CPU, which thus is not in an interrupt that has stopped its counters. */
static void moment(const char *name)
{
	static unsigned int mark;

	if (msr_write(sched_getcpu(), MSR_TRACE_MARK, ++mark))
		errx(1, "cannot mark the trace");
	printf("%#x %s/%s\n", mark, phase, name);
}

static void close_all(void)
{
	while (nr_fds)
		close(fds[--nr_fds]);
}

static void last_moment(const char *name)
{
	moment(name);
	close_all();
}

static int start(struct perf_event_attr attr, int cpu)
{
	int fd = start_on_cpu(attr, cpu, -1);

	if (fd < 0)
		errx(1, "event %#llx of PMU %u: %s", attr.config, attr.type, strerror(-fd));
	return fds[nr_fds++] = fd;
}

static struct perf_event_attr parsed(const char *pmu, const char *terms)
{
	struct perf_event_attr attr;
	int error = event_parse(&attr, pmu, terms);

	if (error)
		errx(1, "%s/%s/: %s", pmu, terms, strerror(-error));
	return attr;
}

static void start_on_boxes(const struct box_type *type, const char *terms)
{
	for (int number = 0; number < type->nr_boxes; number++) {
		char pmu[32];

		snprintf(pmu, sizeof(pmu), type->nr_boxes > 1 ? "uncore_%s_%d" : "uncore_%s",
			 type->name, number);
		start(parsed(pmu, terms), sched_getcpu());
	}
}

/* Up to @most on each box. */
static void start_general_counters(int most)
{
	for (const struct box_type *type = box_types; type < box_types + ARRAY_SIZE(box_types); type++)
		for (int counter = 0; counter < most && counter < type->nr_counters; counter++)
			start_on_boxes(type, "event=1");
}

static void start_fixed_counters(void)
{
	for (const struct box_type *type = box_types; type < box_types + ARRAY_SIZE(box_types); type++)
		if (type->has_fixed)
			start_on_boxes(type, "config=0xff");
}

static void use_uncore(void)
{
	static const char *const filtered[][2] = {
		{ "box-tor", "event=0x35,umask=0x31" },
		{ "box-opcode", "event=0x36,umask=0x31,filter_opc=0x202" },
		{ "box-lookup", "event=0x34,umask=0x11" },
		{ "box-thread", "event=0x13,umask=1,tid_en,filter_tid=8" },
	};

	start_general_counters(1);
	last_moment("box-one");
	start_general_counters(MOST_COUNTERS);
	last_moment("box-full");
	start_fixed_counters();
	last_moment("box-fixed");
	for (size_t i = 0; i < ARRAY_SIZE(filtered); i++) {
		start_on_boxes(cha, filtered[i][1]);
		last_moment(filtered[i][0]);
	}
}

static void take_samples(const char *name, struct perf_event_attr attr)
{
	struct perf_event_mmap_page *page;

	attr.sample_period = PERIOD;
	attr.sample_type |= PERF_SAMPLE_IP;
	page = mmap(NULL, 2 * PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED,
		    start(attr, sched_getcpu()), 0);
	if (page == MAP_FAILED)
		err(1, "%s: mmap", name);
	known_loop(5 * PERIOD);
	moment(name);

	/* PEBS may keep its records until then. */
	event_disable(fds[0]);
	if (!page->data_head)
		errx(1, "%s: no sample", name);
	munmap(page, 2 * PAGE_BYTES);
	close_all();
}

static void count(uint64_t generic_event)
{
	start(user_event(PERF_TYPE_HARDWARE, generic_event), sched_getcpu());
}

static void use_core(void)
{
	struct perf_event_attr branches = user_event(PERF_TYPE_HARDWARE,
						     PERF_COUNT_HW_BRANCH_INSTRUCTIONS);

	count(PERF_COUNT_HW_BRANCH_INSTRUCTIONS);
	moment("core-one");
	count(PERF_COUNT_HW_BRANCH_MISSES);
	last_moment("core-full");
	take_samples("core-sampling", branches);
	if (!cpu_is_knl())
		return;

	count(PERF_COUNT_HW_INSTRUCTIONS);
	count(PERF_COUNT_HW_CPU_CYCLES);
	count(PERF_COUNT_HW_REF_CPU_CYCLES);
	last_moment("core-fixed");
	take_samples("core-fixed-sampling",
		     user_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS));

	start(parsed("cpu", KNL_OFFCORE_READS), sched_getcpu());
	start(parsed("cpu", KNL_OFFCORE_MCDRAM), sched_getcpu());
	last_moment("core-offcore");

	branches.precise_ip = 2;
	take_samples("core-pebs", branches);
	branches.precise_ip = 0;
	branches.sample_type = PERF_SAMPLE_BRANCH_STACK;
	branches.branch_sample_type = PERF_SAMPLE_BRANCH_USER | PERF_SAMPLE_BRANCH_ANY_CALL;
	take_samples("core-lbr", branches);
}

static void replug(int cpu, int meanwhile)
{
	if (pin_to_cpu(meanwhile) || cpu_set_online(cpu, false) || cpu_set_online(cpu, true))
		errx(1, "cannot take CPU %d offline and online", cpu);
}

static void use_all(const char *name)
{
	phase = name;
	if (pin_to_cpu(1))
		errx(1, "cannot run on CPU 1");
	use_core();
	if (cpu_is_knl())
		use_uncore();
}

int main(void)
{
	use_all("boot");
	replug(1, 0);
	if (cpu_is_knl()) {
		/* CPU 0 has the uncore's events, and hands them over. */
		start_general_counters(MOST_COUNTERS);
		replug(0, 1);
		phase = "hotplug";
		last_moment("box-moved");
	}
	use_all("hotplug");
	return 0;
}
