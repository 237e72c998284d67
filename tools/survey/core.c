// SPDX-License-Identifier: GPL-2.0
/* The core PMUs. No select asks for an interrupt. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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
#define KNL_FIXED_CONTROL	0x38d
#define KNL_OFFCORE(n)		(0x1a6 + (n))
#define OFFCORE_EVENT		0xb7
#define OFFCORE_ANY_READ	0x10001
#define OFFCORE_ANY		0x18000
/* Any request that MCDRAM or DDR answers, and the two snoop bits that go with them. */
#define OFFCORE_MEMORY		0x1e08000
#define OFFCORE_MEMORY_SNOOPS	(BIT(31) | BIT(32))

static const struct chip {
	uint32_t counter, select, global_control;
	uint16_t instructions, branches;
	/* A counter whose 40 bits can all be written, and an MSR that no source names. */
	uint32_t wide_counter, unassigned;
} knc = { 0x20, 0x28, 0x2f, 0x16, 0x12, 0x21, 0x186 },
	knl = { 0xc1, 0x186, 0x38f, 0xc0, 0xc4, 0x309, 0x188 };

static const struct chip *this_chip(void)
{
	return chip_kind() == KNIGHTS_CORNER ? &knc : &knl;
}

static void need_idle_cpu(struct space cpu)
{
	for (int counter = 0; counter < COUNTERS; counter++)
		need_idle(cpu, this_chip()->select + counter);
	if (this_chip() == &knl && peek(cpu, KNL_FIXED_CONTROL))
		fail_with(-EBUSY);
}

static uint64_t count(const struct chip *chip, int counter, uint64_t select, void (*work)(void))
{
	uint64_t events;

	need_idle(msrs, chip->select + counter);
	/* On Knights Landing a write sets only 32 bits. */
	if (chip == &knc)
		keep(msrs, chip->counter + counter);
	borrow(msrs, chip->global_control, peek(msrs, chip->global_control) | BIT(counter));
	borrow(msrs, chip->select + counter, select | SELECT_USER | SELECT_ENABLE);
	events = peek(msrs, chip->counter + counter);
	work();
	events = peek(msrs, chip->counter + counter) - events;
	put_back();
	return events & COUNTER_MASK;
}

/* Each turn is two instructions, of which one is a branch. */
static void loop(void)
{
	uint64_t turns = TURNS;

	asm volatile("1: dec %0; jnz 1b" : "+r" (turns) : : "cc", "memory");
}

static void loop_on_sibling(void)
{
	int sibling = sibling_of_cpu_0();

	if (sibling < 0 || move_to_cpu(sibling))
		fail_with(-ENODEV);
	loop();
	fail_with(move_to_cpu(0));
}

static void print_any_thread(const struct chip *chip)
{
	printf("A sibling runs %d instructions and %d branches.\n", 2 * TURNS, TURNS);
	for (int counter = 0; counter < COUNTERS; counter++) {
		tell(count(chip, counter, chip->instructions, loop_on_sibling),
		     "own instructions on counter %d", counter);
		tell(count(chip, counter, chip->instructions | SELECT_ANY_THREAD, loop_on_sibling),
		     "any-thread instructions on counter %d", counter);
		tell(count(chip, counter, chip->branches | SELECT_ANY_THREAD, loop_on_sibling),
		     "any-thread branches on counter %d", counter);
	}
}

static uint64_t instructions_under_spflt(uint64_t control)
{
	/* It might pause the other counter too. */
	need_idle_cpu(msrs);
	borrow(msrs, KNC_SPFLT, control);
	return count(&knc, 0, knc.instructions, loop);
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
	for (size_t i = 0; i < ARRAY_SIZE(spflt); i++)
		tell(instructions_under_spflt(spflt[i]), "instructions under SPFLT control 0x%llx",
		     spflt[i]);
	for (size_t i = 0; i < ARRAY_SIZE(fills); i++)
		for (int counter = 0; counter < COUNTERS; counter++)
			tell(count(&knc, counter, fills[i] | SELECT_KERNEL, stream),
			     "event %#x on counter %d", fills[i], counter);
}

/* Who shares the MSRs is one of the questions, so no CPU at all may use them. */
static bool offcore_in_use(void)
{
	uint64_t select;

	for (int cpu = highest_cpu(); cpu >= 0; cpu--)
		for (int counter = 0; counter < COUNTERS; counter++)
			if (read_msr_of(cpu, knl.select + counter, &select) &&
			    (select & SELECT_ENABLE) && (uint8_t)select == OFFCORE_EVENT)
				return true;
	return false;
}

static void find_offcore_sharers(bool *sees, int cpus)
{
	uint64_t before[cpus], after;

	for (int cpu = 0; cpu < cpus; cpu++)
		sees[cpu] = read_msr_of(cpu, KNL_OFFCORE(0), &before[cpu]);
	borrow(msrs, KNL_OFFCORE(0), peek(msrs, KNL_OFFCORE(0)) ^ OFFCORE_ANY_READ);
	for (int cpu = 0; cpu < cpus; cpu++)
		sees[cpu] = sees[cpu] && read_msr_of(cpu, KNL_OFFCORE(0), &after) &&
			    after != before[cpu];
	put_back();
}

static void print_offcore_scope(void)
{
	int cpus = highest_cpu() + 1, error;
	bool sees[cpus];

	find_offcore_sharers(sees, cpus);
	error = give_back();

	printf("offcore MSR of CPU 0 is seen by CPUs:");
	for (int cpu = 0; cpu < cpus; cpu++)
		if (sees[cpu])
			printf(" %d", cpu);
	if (error)
		printf(" %s", strerror(-error));
	putchar('\n');
}

static uint64_t count_offcore(int msr, int counter, uint64_t value)
{
	borrow(msrs, KNL_OFFCORE(msr), value);
	return count(&knl, counter, OFFCORE_EVENT | (msr + 1) << 8, stream);
}

static void print_offcore_count(int msr, int counter, unsigned long long value)
{
	tell(count_offcore(msr, counter, value), "offcore %#llx in MSR %#x on counter %d", value,
	     KNL_OFFCORE(msr), counter);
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

static void need_idle_offcore(void)
{
	if (offcore_in_use())
		fail_with(-EBUSY);
}

const char *ask_offcore_scope(void)
{
	enum { SAME_CORE, SAME_TILE, ELSEWHERE, PLACES };
	int cpus = highest_cpu() + 1, own = apic_id_of(0), asked[PLACES] = {}, sharing[PLACES] = {};
	bool sees[cpus];

	need_idle_offcore();
	find_offcore_sharers(sees, cpus);
	for (int cpu = 1; cpu < cpus; cpu++) {
		int id = apic_id_of(cpu);
		int place = CORE_OF(id) == CORE_OF(own) ? SAME_CORE :
			    TILE_OF(id) == TILE_OF(own) ? SAME_TILE : ELSEWHERE;

		if (id >= 0) {
			asked[place]++;
			sharing[place] += sees[cpu];
		}
	}
	if (!sees[0])
		return UNKNOWN("the MSR does not keep a value");
	if (sharing[ELSEWHERE])
		return UNKNOWN("another tile shares the MSR");
	if (sharing[SAME_TILE])
		return "tile";
	if (asked[SAME_CORE] && !sharing[SAME_CORE])
		return "thread";
	if (asked[SAME_CORE] && asked[SAME_TILE])
		return "core";
	return UNKNOWN("too few threads of CPU 0's tile are online");
}

/* Prefetchers and the cache take a part of the stream. */
static bool offcore_sees_a_stream(int msr, int counter, uint64_t value)
{
	return count_offcore(msr, counter, value) >= STREAM_BYTES / LINE_BYTES / 100;
}

const char *ask_offcore_counter(void)
{
	int crossed = 0;

	need_idle_offcore();
	for (int msr = 0; msr < COUNTERS; msr++) {
		if (!offcore_sees_a_stream(msr, msr, OFFCORE_ANY))
			return UNKNOWN("an MSR does not count on its own counter");
		crossed += offcore_sees_a_stream(msr, !msr, OFFCORE_ANY);
	}
	return crossed == COUNTERS ? "any" : !crossed ? "tied" : UNKNOWN("the two MSRs differ");
}

const char *ask_offcore_snoop(void)
{
	need_idle_offcore();
	if (!offcore_sees_a_stream(1, 1, OFFCORE_MEMORY | OFFCORE_MEMORY_SNOOPS))
		return UNKNOWN("memory's responses do not count even with their snoop bits");
	return offcore_sees_a_stream(1, 1, OFFCORE_MEMORY) ? "optional" : "needed";
}

/* On a CPU that perf has used, the fixed counters are enabled too. */
const char *ask_core_enable_reset(void)
{
	bool on = false, off = false;
	uint64_t value;

	peek(msrs, knl.global_control);
	for (int cpu = highest_cpu(); cpu >= 0; cpu--) {
		if (read_msr_of(cpu, knl.global_control, &value)) {
			on |= value == BIT(COUNTERS) - 1;
			off |= !value;
		}
	}
	if (on == off)
		return UNKNOWN("it has been written; ask straight after a boot with nmi_watchdog=0");
	return on ? "on" : "off";
}

/* Drivers set up the other registers when a CPU comes online, but not its counters. */
const char *ask_cpu_online(void)
{
	const uint32_t counter = this_chip()->wide_counter;
	const uint64_t mark = 0x5eed;
	int cpu = highest_cpu();
	struct space its_msrs;
	uint64_t value;

	while (cpu > 0 && !read_msr_of(cpu, counter, &value))
		cpu--;
	if (!cpu)
		return UNKNOWN("it needs the MSRs of a second CPU");

	its_msrs = open_msrs_of(cpu);
	need_idle_cpu(its_msrs);
	borrow(its_msrs, counter, mark);
	if (peek(its_msrs, counter) == mark) {
		fail_with(set_cpu_online(cpu, false));
		fail_with(set_cpu_online(cpu, true));
	} else {
		fail_with(-EIO);
	}
	value = peek(its_msrs, counter);
	put_back();
	close(its_msrs.fd);
	return value == mark ? "keeps" : !value ? "clears" : UNKNOWN("the counter has a new value");
}

/* Of all reserved bits, one beyond a counter's width is the least likely to do anything. */
const char *ask_illegal_msr(void)
{
	bool address_passes, bit_passes;

	need_idle_cpu(msrs);
	address_passes = can_read_msr(this_chip()->unassigned);
	bit_passes = can_write_msr(this_chip()->wide_counter, COUNTER_MASK + 1);
	if (address_passes == bit_passes)
		return bit_passes ? "ignored" : "faults";
	return bit_passes ? UNKNOWN("an unassigned MSR faults, but a reserved bit does not") :
			    UNKNOWN("a reserved bit faults, but an unassigned MSR does not");
}

const char *ask_knc_spflt(void)
{
	if (instructions_under_spflt(1 | KNC_SPFLT_RUN) < TURNS)
		return UNKNOWN("the counter stands even with bit 63");
	return instructions_under_spflt(1) < TURNS ? "pauses" : "inert";
}

const char *ask_knc_select_19(void)
{
	const uint64_t bit = BIT(SELECT_PIN_CONTROL_BIT);

	need_idle(msrs, knc.select + 1);
	return can_write_msr(knc.select + 1, bit) && (peek(msrs, knc.select + 1) & bit) ?
	       "stored" : "reserved";
}
