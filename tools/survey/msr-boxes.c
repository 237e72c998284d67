// SPDX-License-Identifier: GPL-2.0
/* The uncore's global registers, the CHAs and the PCU. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "survey.h"

#define PCU_THRESHOLD_TOP_BIT	29

#define CHA_NUMBER		0x702
#define CHA_NUMBER_MASK		0x3f
#define CHA_FILTER(cha, n)	(cha_box(cha).control + 5 + (n))
#define SELECT_THREAD_FILTER	BIT(19)

#define LOOKUPS			0x1134
#define TOR_INSERTS		0x3135
#define ALL_STATES		0x1c0000
#define ALL_REQUESTS		0x3b
#define ONE_OPCODE(code)	(0x33 | (code) << 9 | (code) << 19)
#define OPCODES			1024

/* A box that is nearly idle sees a few requests of every kind. */
#define NOTABLE_INSERTS		(STREAM_BYTES / LINE_BYTES / CHAS / 10)

struct cha_event {
	int counter;
	uint32_t select, filter0, filter1;
};

/* Returns the counter's value at the start. */
static uint64_t start(int cha, struct cha_event event)
{
	struct box box = cha_box(cha);

	borrow_box(box, 0);
	borrow(msrs, CHA_FILTER(cha, 0), event.filter0);
	borrow(msrs, CHA_FILTER(cha, 1), event.filter1);
	borrow(msrs, select_of(box, event.counter), event.select | SELECT_ENABLE);
	return peek(msrs, counter_of(box, event.counter));
}

static uint64_t since(int cha, int counter, uint64_t before)
{
	return (peek(msrs, counter_of(cha_box(cha), counter)) - before) & BOX_COUNTER_MASK;
}

static uint64_t in_a_stream(struct cha_event event)
{
	uint64_t count = start(0, event);

	stream();
	count = since(0, event.counter, count);
	put_back();
	return count;
}

/* Shows how a CHA on a disabled tile counts. */
static void print_cha_clocks(void)
{
	printf("CHA clocks in 10 ms:");
	for (int cha = 0; cha < CHAS; cha++) {
		uint64_t clocks = start(cha, (struct cha_event){ 0, 0, ALL_STATES, ALL_REQUESTS });

		usleep(10000);
		clocks = since(cha, 0, clocks);
		printf(" %lld", give_back() ? -1 : (long long)clocks);
	}
	putchar('\n');
}

static void print_disputed_events(void)
{
	static const struct cha_event events[] = {
		/* Which event the state filter belongs to. */
		{ 0, LOOKUPS, ALL_STATES, ALL_REQUESTS }, { 0, LOOKUPS, 0, ALL_REQUESTS },
		{ 0, 0x113d, ALL_STATES, ALL_REQUESTS }, { 0, 0x113d, 0, ALL_REQUESTS },
		/* Whether the two node bits are needed. */
		{ 0, TOR_INSERTS, ALL_STATES, ALL_REQUESTS }, { 0, TOR_INSERTS, ALL_STATES, 0x38 },
		/* TOR hits and misses, with evictions and without. */
		{ 0, 0x1f35, ALL_STATES, ALL_REQUESTS }, { 0, 0x1d35, ALL_STATES, ALL_REQUESTS },
		{ 0, 0x2f35, ALL_STATES, ALL_REQUESTS }, { 0, 0x2d35, ALL_STATES, ALL_REQUESTS },
		/* Whether an occupancy needs counter 0. */
		{ 0, 0x0111, ALL_STATES, ALL_REQUESTS }, { 1, 0x0111, ALL_STATES, ALL_REQUESTS },
		{ 0, 0x3136, ALL_STATES, ALL_REQUESTS }, { 1, 0x3136, ALL_STATES, ALL_REQUESTS },
	};

	for (const struct cha_event *event = events; event < events + ARRAY_SIZE(events); event++)
		tell(in_a_stream(*event), "CHA event 0x%04x on counter %d, filters 0x%x 0x%x",
		     event->select, event->counter, event->filter0, event->filter1);
}

/* Every CHA looks for another opcode in the same stream. */
static void print_opcodes(void)
{
	printf("TOR inserts by opcode:");
	for (int first = 0; first < OPCODES; first += CHAS) {
		int chas = OPCODES - first < CHAS ? OPCODES - first : CHAS, error;
		uint64_t inserts[CHAS];

		for (int cha = 0; cha < chas; cha++)
			inserts[cha] = start(cha, (struct cha_event){ 0, TOR_INSERTS, ALL_STATES,
								      ONE_OPCODE(first + cha) });
		stream();
		for (int cha = 0; cha < chas; cha++)
			inserts[cha] = since(cha, 0, inserts[cha]);
		error = give_back();
		if (error) {
			printf(" %s", strerror(-error));
			break;
		}
		for (int cha = 0; cha < chas; cha++)
			if (inserts[cha] >= NOTABLE_INSERTS)
				printf(" 0x%x=%llu", first + cha, (unsigned long long)inserts[cha]);
	}
	putchar('\n');
}

void survey_msr_boxes(void)
{
	print_msr(0x700, "uncore global control");
	print_msr(0x701, "uncore global status");
	print_msr(CHA_NUMBER, "number of CHAs");
	print_msr(cha_box(CHAS - 1).control, "last CHA's control");
	print_msr(cha_box(CHAS - 1).select, "its select 0");
	print_msr(CHA_FILTER(CHAS - 1, 0), "its filter 0");
	print_msr(CHA_FILTER(CHAS - 1, 1), "its filter 1");
	print_msr(first_box(PCU).control, "PCU's control");
	need_idle(msrs, first_box(PCU).select);
	print_whether_stored("PCU threshold", first_box(PCU).select, PCU_THRESHOLD_TOP_BIT);
	print_cha_clocks();
	print_disputed_events();
	print_opcodes();
}

const char *ask_cha_count(void)
{
	int count = peek(msrs, CHA_NUMBER) & CHA_NUMBER_MASK, tiles = 0;
	uint64_t seen = 0;

	/* No part has cores on all its tiles. */
	if (count == CHAS)
		return "all";
	for (int cpu = highest_cpu(); cpu >= 0; cpu--) {
		int id = apic_id_of(cpu);

		if (id >= 0 && TILE_OF(id) < CHAS && !(seen & BIT(TILE_OF(id)))) {
			seen |= BIT(TILE_OF(id));
			tiles++;
		}
	}
	/* More than are seen, if CPUs are offline. */
	return count >= tiles && count < CHAS ? "enabled" : UNKNOWN("it reads another number");
}

const char *ask_cha_filter_reset(void)
{
	int zero = 0, open = 0;

	for (int cha = 0; cha < CHAS; cha++) {
		uint64_t filter0 = peek(msrs, CHA_FILTER(cha, 0));
		uint64_t filter1 = peek(msrs, CHA_FILTER(cha, 1));

		zero += !filter0 && !filter1;
		open += (filter0 & ALL_STATES) == ALL_STATES && filter1 == ALL_REQUESTS;
	}
	if (zero == CHAS)
		return "zero";
	if (open < CHAS)
		return UNKNOWN("the filters hold other values; ask straight after a boot");
	if (!access("/sys/kernel/phi_uncore", F_OK))
		return UNKNOWN("phi_uncore opens the filters too; boot with phi_pmu=off");
	return "open";
}

static bool sees_a_stream(uint32_t select, uint32_t filter0)
{
	/* Half of a CHA's share, since the thread that a filter names may not be idle. */
	return in_a_stream((struct cha_event){ 0, select, filter0, ALL_REQUESTS }) >=
	       STREAM_BYTES / LINE_BYTES / CHAS / 2;
}

static bool passes_thread_filter(int apic_id)
{
	return sees_a_stream(TOR_INSERTS | SELECT_THREAD_FILTER, ALL_STATES | apic_id);
}

const char *ask_cha_tid(void)
{
	int own = apic_id_of(0);
	bool sibling, other_core;

	if (!passes_thread_filter(own))
		return UNKNOWN("the filter does not match the APIC ID");
	if (passes_thread_filter(own ^ 8))
		return UNKNOWN("the filter passes another tile");
	sibling = passes_thread_filter(own ^ 1);
	other_core = passes_thread_filter(own ^ 4);
	if (sibling != other_core)
		return UNKNOWN("the filter matches a part of the tile");
	return sibling ? "tile" : "thread";
}

const char *ask_cha_state_event(void)
{
	if (!sees_a_stream(LOOKUPS, ALL_STATES))
		return UNKNOWN("event 0x34 does not count a stream");
	return sees_a_stream(LOOKUPS, 0) ? "0x3d" : "0x34";
}
