// SPDX-License-Identifier: GPL-2.0
/* The CHAs, programmed by hand. They also see the rest of the machine's traffic. */
#include <unistd.h>

#include "harness.h"
#include "lib/registers.h"

#define TURNS		100000
#define ONE_PERCENT	(TURNS / 100)

#define OVERFLOW	(1U << 20)
#define THREAD_FILTER	(1U << 19)
#define OCCUPANCY	0x0111
#define INSERTS		0x0113
#define LOOKUPS		0x1134
#define TOR_INSERTS	0x3135

#define ALL_STATES	0x1c0000
#define ALL_REQUESTS	0x3b
#define OPCODE(code)	(0x33 | (code) << 9)

/* The line to hammer, and its CHA. */
static char *line;
static unsigned int box;

FIXTURE(cha) {};

FIXTURE_SETUP(cha)
{
	SKIP_UNLESS_MODEL();
	take_cpu(0);
	line = resident(DDR, LINE_BYTES);
	box = physical_line(line) % CHAS;
	write_msr(CHA_CONTROL(box), BOX_CLEAR);
}

FIXTURE_TEARDOWN(cha)
{
	if (on_model())
		write_msr(CHA_CONTROL(box), BOX_CLEAR);
}

static uint64_t hammered(unsigned int counter, uint32_t select)
{
	write_msr(CHA_COUNTER(box) + counter, 0);
	write_msr(CHA_SELECT(box) + counter, select | ENABLE);
	hammer(line, TURNS);
	write_msr(CHA_SELECT(box) + counter, 0);
	return read_msr(CHA_COUNTER(box) + counter);
}

static uint64_t filtered(uint32_t select, uint32_t first, uint32_t second)
{
	write_msr(CHA_FILTER(box), first);
	write_msr(CHA_FILTER(box) + 1, second);
	return hammered(1, select);
}

TEST_F(cha, a_line_belongs_to_one_box)
{
	EXPECT_NEAR(TURNS, hammered(3, INSERTS), ONE_PERCENT);
	box = (box + 1) % CHAS;
	EXPECT_LT(hammered(3, INSERTS), ONE_PERCENT);
}

/* A request comes every 8 cycles and stays for 20: 3 are queued for 4 cycles, then 2 for 4. */
TEST_F(cha, occupancy_is_known_in_every_cycle)
{
	EXPECT_NEAR(20 * TURNS, hammered(0, OCCUPANCY), 20 * ONE_PERCENT);
	EXPECT_NEAR(8 * TURNS, hammered(0, OCCUPANCY | THRESHOLD(2)), 8 * ONE_PERCENT);
	EXPECT_NEAR(4 * TURNS, hammered(0, OCCUPANCY | THRESHOLD(3)), 4 * ONE_PERCENT);
	EXPECT_LT(hammered(0, OCCUPANCY | THRESHOLD(4)), ONE_PERCENT);
	EXPECT_NEAR(TURNS, hammered(0, OCCUPANCY | THRESHOLD(3) | EDGE), ONE_PERCENT);
	EXPECT_LT(hammered(0, OCCUPANCY | THRESHOLD(2) | EDGE), ONE_PERCENT);
}

TEST_F(cha, an_inverted_event_counts_the_other_cycles)
{
	uint32_t select = CHA_SELECT(box), counter = CHA_COUNTER(box);

	write_msr(CHA_CONTROL(box), BOX_FREEZE);
	write_msr(select, OCCUPANCY | THRESHOLD(3) | ENABLE);
	write_msr(select + 1, 0x1f | THRESHOLD(3) | INVERT | ENABLE);
	write_msr(select + 2, ENABLE);
	write_msr(CHA_CONTROL(box), 0);
	hammer(line, TURNS);
	usleep(1000);
	write_msr(CHA_CONTROL(box), BOX_FREEZE);

	EXPECT_NEAR(4 * TURNS, read_msr(counter), 4 * ONE_PERCENT);
	EXPECT_EQ(read_msr(counter + 2), read_msr(counter) + read_msr(counter + 1));
}

TEST_F(cha, filters_select_requests)
{
	uint32_t memory = model_in_cache_mode() ? 0x10 : 0x20;

	EXPECT_EQ(0, filtered(TOR_INSERTS, 0, 0));
	EXPECT_NEAR(TURNS, filtered(TOR_INSERTS, 0, ALL_REQUESTS), ONE_PERCENT);
	EXPECT_EQ(0, filtered(TOR_INSERTS, 0, ALL_REQUESTS & ~memory));
	EXPECT_NEAR(TURNS, filtered(TOR_INSERTS, 0, OPCODE(0x202)), ONE_PERCENT);
	EXPECT_LT(filtered(TOR_INSERTS, 0, OPCODE(0x200)), ONE_PERCENT);
	EXPECT_NEAR(TURNS, filtered(LOOKUPS, ALL_STATES, 0), ONE_PERCENT);
	EXPECT_LT(filtered(LOOKUPS, ALL_STATES & ~(1 << 18), 0), ONE_PERCENT);
	EXPECT_NEAR(TURNS, filtered(INSERTS | THREAD_FILTER, apic_id_of(0), 0), ONE_PERCENT);
	EXPECT_LT(filtered(INSERTS | THREAD_FILTER, apic_id_of(0) + 1, 0), ONE_PERCENT);
}

TEST_F(cha, either_freeze_stops_the_box)
{
	write_msr(CHA_CONTROL(box), BOX_FREEZE);
	EXPECT_EQ(0, hammered(0, INSERTS));
	write_msr(CHA_CONTROL(box), 0);
	write_msr(UNCORE_CONTROL, UNCORE_FREEZE);
	EXPECT_EQ(0, hammered(0, 0));
	write_msr(UNCORE_CONTROL, UNCORE_RELEASE);
	EXPECT_NEAR(TURNS, hammered(0, INSERTS), ONE_PERCENT);
}

TEST_F(cha, wraps_at_48_bits_and_says_so)
{
	write_msr(CHA_COUNTER(box) + 2, (1ULL << 48) - TURNS);
	write_msr(CHA_SELECT(box) + 2, INSERTS | OVERFLOW | ENABLE);
	hammer(line, 2 * TURNS);

	EXPECT_NEAR(TURNS, read_msr(CHA_COUNTER(box) + 2), 2 * ONE_PERCENT);
	EXPECT_EQ(1 << 2, read_msr(CHA_STATUS(box)));
	EXPECT_EQ(1ULL << (3 + box), read_msr(0x701));
}

TEST_HARNESS_MAIN
