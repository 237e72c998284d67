// SPDX-License-Identifier: GPL-2.0
/* The uncore's global registers, the CHAs and the PCU. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "survey.h"

#define COUNTERS		4
#define COUNTER_MASK		(BIT(48) - 1)

#define PCU_CONTROL		0x710
#define PCU_SELECT		0x711
#define PCU_THRESHOLD_TOP_BIT	29

#define CHAS			38
#define CHA_CONTROL(cha)	(0xe00 + 12 * (cha))
#define CHA_SELECT(cha, n)	(CHA_CONTROL(cha) + 1 + (n))
#define CHA_FILTER(cha, n)	(CHA_CONTROL(cha) + 5 + (n))
#define CHA_COUNTER(cha, n)	(CHA_CONTROL(cha) + 8 + (n))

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
	for (int counter = 0; counter < COUNTERS; counter++)
		need_idle(msrs, CHA_SELECT(cha, counter));
	borrow(msrs, CHA_CONTROL(cha), 0);
	borrow(msrs, CHA_FILTER(cha, 0), event.filter0);
	borrow(msrs, CHA_FILTER(cha, 1), event.filter1);
	borrow(msrs, CHA_SELECT(cha, event.counter), event.select | SELECT_ENABLE);
	return peek(msrs, CHA_COUNTER(cha, event.counter));
}

static uint64_t since(int cha, int counter, uint64_t before)
{
	return (peek(msrs, CHA_COUNTER(cha, counter)) - before) & COUNTER_MASK;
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
		{ 0, 0x1134, ALL_STATES, ALL_REQUESTS }, { 0, 0x1134, 0, ALL_REQUESTS },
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

	for (const struct cha_event *event = events; event < events + ARRAY_SIZE(events); event++) {
		uint64_t before = start(0, *event);

		stream();
		tell(since(0, event->counter, before), "CHA event 0x%04x on counter %d, filters 0x%x 0x%x",
		     event->select, event->counter, event->filter0, event->filter1);
	}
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
	print_msr(0x702, "number of CHAs");
	print_msr(CHA_CONTROL(CHAS - 1), "last CHA's control");
	print_msr(CHA_SELECT(CHAS - 1, 0), "its select 0");
	print_msr(CHA_FILTER(CHAS - 1, 0), "its filter 0");
	print_msr(CHA_FILTER(CHAS - 1, 1), "its filter 1");
	print_msr(PCU_CONTROL, "PCU's control");
	need_idle(msrs, PCU_SELECT);
	print_whether_stored("PCU threshold", PCU_SELECT, PCU_THRESHOLD_TOP_BIT);
	print_cha_clocks();
	print_disputed_events();
	print_opcodes();
}
