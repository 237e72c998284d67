// SPDX-License-Identifier: GPL-2.0
/* The core PMUs. No select asks for an interrupt. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "survey.h"

#define COUNTERS		2
#define COUNTER_MASK		(BIT(40) - 1)
#define TURNS			1000000

#define SELECT_USER		BIT(16)
#define SELECT_KERNEL		BIT(17)
#define SELECT_PIN_CONTROL_BIT	19
#define SELECT_ANY_THREAD	BIT(21)

#define KNC_SPFLT		0x2c
#define KNC_SPFLT_RUN		BIT(63)

#define KNL_CAPABILITIES	0x345
#define KNL_OFFCORE(n)		(0x1a6 + (n))
#define OFFCORE_EVENT		0xb7
#define OFFCORE_ANY_READ	0x10001
#define OFFCORE_ANY		0x18000

static const struct chip {
	uint32_t counter, select, global_control;
	uint16_t instructions, branches;
} knc = { 0x20, 0x28, 0x2f, 0x16, 0x12 }, knl = { 0xc1, 0x186, 0x38f, 0xc0, 0xc4 };

static uint64_t count(const struct chip *chip, int counter, uint64_t select, void (*work)(void))
{
	uint64_t before;

	need_idle(msrs, chip->select + counter);
	borrow(msrs, chip->global_control, peek(msrs, chip->global_control) | BIT(counter));
	borrow(msrs, chip->select + counter, select | SELECT_USER | SELECT_ENABLE);
	before = peek(msrs, chip->counter + counter);
	work();
	return (peek(msrs, chip->counter + counter) - before) & COUNTER_MASK;
}

static void loop(void)
{
	known_loop(TURNS);
}

/* The list is "0-3" or "0,68,136,204", or "0" alone. */
static void loop_on_sibling(void)
{
	char list[64] = "";

	file_read(list, sizeof(list), "/sys/devices/system/cpu/cpu0/topology/thread_siblings_list");
	if (!list[1] || pin_to_cpu(list[1] == '-' ? 1 : atoi(list + 2)))
		fail_with(-ENODEV);
	loop();
	fail_with(pin_to_cpu(0));
}

static void print_any_thread(const struct chip *chip)
{
	printf("A sibling runs %d instructions and %d branches.\n", TURNS * LOOP_INSTRUCTIONS,
	       TURNS * LOOP_BRANCHES);
	for (int counter = 0; counter < COUNTERS; counter++) {
		tell(count(chip, counter, chip->instructions, loop_on_sibling),
		     "own instructions on counter %d", counter);
		tell(count(chip, counter, chip->instructions | SELECT_ANY_THREAD, loop_on_sibling),
		     "any-thread instructions on counter %d", counter);
		tell(count(chip, counter, chip->branches | SELECT_ANY_THREAD, loop_on_sibling),
		     "any-thread branches on counter %d", counter);
	}
}

void survey_knc_core(void)
{
	/* Code fills from a cache and from memory; then data fills, which need counter 0. */
	static const unsigned int fills[] = { 0x10f0, 0x10f5, 0x10f6 };
	static const unsigned long long spflt[] = { 0, 3, 3 | KNC_SPFLT_RUN };

	for (uint32_t msr = knc.counter; msr <= knc.global_control; msr++)
		print_msr(msr, "around the counters");
	need_idle(msrs, knc.select + 1);
	print_whether_stored("select", knc.select + 1, SELECT_PIN_CONTROL_BIT);
	print_any_thread(&knc);
	for (size_t i = 0; i < ARRAY_SIZE(spflt); i++) {
		/* It might pause the other counter too. */
		need_idle(msrs, knc.select);
		need_idle(msrs, knc.select + 1);
		borrow(msrs, KNC_SPFLT, spflt[i]);
		tell(count(&knc, 0, knc.instructions, loop), "instructions under SPFLT control 0x%llx",
		     spflt[i]);
	}
	for (size_t i = 0; i < ARRAY_SIZE(fills); i++)
		for (int counter = 0; counter < COUNTERS; counter++)
			tell(count(&knc, counter, fills[i] | SELECT_KERNEL, stream),
			     "event %#x on counter %d", fills[i], counter);
}

/* Who shares the MSRs is one of the questions, so no CPU at all may use them. */
static bool offcore_in_use(void)
{
	uint64_t select;

	for (int cpu = cpu_count() - 1; cpu >= 0; cpu--)
		for (int counter = 0; counter < COUNTERS; counter++)
			if (!msr_read(cpu, knl.select + counter, &select) &&
			    (select & SELECT_ENABLE) && (uint8_t)select == OFFCORE_EVENT)
				return true;
	return false;
}

static void print_offcore_scope(void)
{
	int cpus = cpu_count(), error;
	uint64_t before[cpus], after;
	bool sees[cpus];

	for (int cpu = 0; cpu < cpus; cpu++)
		sees[cpu] = !msr_read(cpu, KNL_OFFCORE(0), &before[cpu]);
	borrow(msrs, KNL_OFFCORE(0), peek(msrs, KNL_OFFCORE(0)) ^ OFFCORE_ANY_READ);
	for (int cpu = 0; cpu < cpus; cpu++)
		sees[cpu] = sees[cpu] && !msr_read(cpu, KNL_OFFCORE(0), &after) &&
			    after != before[cpu];
	error = give_back();

	printf("offcore MSR of CPU 0 is seen by CPUs:");
	for (int cpu = 0; cpu < cpus; cpu++)
		if (sees[cpu])
			printf(" %d", cpu);
	if (error)
		printf(" %s", strerror(-error));
	putchar('\n');
}

static void print_offcore_count(int msr, int counter, unsigned long long value)
{
	borrow(msrs, KNL_OFFCORE(msr), value);
	tell(count(&knl, counter, OFFCORE_EVENT | (msr + 1) << 8, stream),
	     "offcore %#llx in MSR %#x on counter %d", value, KNL_OFFCORE(msr), counter);
}

static void print_offcore(void)
{
	/* Only those that Intel's own kernel let through; the others might do anything. */
	static const int reserved_bits[] = { 3, 4, 33, 34 };
	static const uint64_t disputed[] = {
		0x10010,			/* request bit 4 */
		0x101008000, 0x81008000,	/* far DDR, with snoop bit 32 or 31 */
		0x1981f88000, 0x18001981f8,	/* any L2 miss, as Intel's two lists have it */
	};

	print_offcore_scope();
	for (size_t i = 0; i < ARRAY_SIZE(reserved_bits); i++)
		print_whether_stored("reserved offcore", KNL_OFFCORE(0), reserved_bits[i]);
	for (int counter = 0; counter < COUNTERS; counter++) {
		print_offcore_count(0, counter, OFFCORE_ANY);
		print_offcore_count(1, counter, OFFCORE_ANY);
	}
	for (size_t i = 0; i < ARRAY_SIZE(disputed); i++)
		print_offcore_count(1, 1, disputed[i]);
}

void survey_knl_core(void)
{
	print_msr(KNL_CAPABILITIES, "capabilities");
	print_any_thread(&knl);
	if (offcore_in_use())
		puts("offcore MSRs: another program is using them");
	else
		print_offcore();
}
