// SPDX-License-Identifier: GPL-2.0
/* What a CHA counts while one line of its own is missed again and again. */
#include "harness.h"
#include "lib/box.h"

#define TURNS		20000
#define CPU		1

#define INSERTS		"event=0x13,umask=1"
#define OCCUPANCY	"event=0x11,umask=0x1"
#define TOR		"event=0x35,umask=0x31"
#define LOOKUP		"event=0x34,umask=0x11"

/* On the model a turn takes 8 cycles, and its request waits 20 in the ingress queue. */
static void hammer(const void *line)
{
	uint64_t turns = TURNS, scratch;

	asm volatile("1: clflush (%2); mov (%2), %1; dec %0; jnz 1b"
		     : "+r" (turns), "=&r" (scratch) : "r" (line) : "cc", "memory");
}

FIXTURE(hammered) {
	struct box box;
	void *line;
};

FIXTURE_SETUP(hammered)
{
	int fds[38], busiest = 0;

	SKIP_UNLESS_MODEL();
	ASSERT_EQ(0, pin_to_cpu(CPU));
	self->line = memory_in(ANY_MEMORY, 4096);
	ASSERT_NE(NULL, self->line);

	for (int i = 0; i < cha.nr_boxes; i++) {
		self->box = box_of(&cha, i);
		fds[i] = box_start(&self->box, INSERTS);
	}
	hammer(self->line);
	for (int i = 0; i < cha.nr_boxes; i++) {
		if (event_value(fds[i]) >= TURNS)
			busiest = i;
		close(fds[i]);
	}
	self->box = box_of(&cha, busiest);
}

FIXTURE_TEARDOWN(hammered)
{
}

/* The count per turn, in hundredths. The system's own misses add a little. */
static long per_100_turns(FIXTURE_DATA(hammered) * self, const char *terms)
{
	int fd = box_start(&self->box, "%s", terms);
	uint64_t count;

	/* The first read() fills the caches. */
	count = event_value(fd);
	hammer(self->line);
	count = event_value(fd) - count;
	close(fd);
	return (count * 100 + TURNS / 2) / TURNS;
}

#define EXPECT_PER_TURN(expected, terms)					\
	do {									\
		long seen = per_100_turns(self, terms);				\
										\
		EXPECT_LE(labs(seen - 100 * (expected)), 2 * (expected) + 2)	\
			TH_LOG("%s: %ld in 100 turns", terms, seen);		\
	} while (0)

TEST_F(hammered, occupancy_is_summed_over_the_cycles)
{
	EXPECT_PER_TURN(1, INSERTS);
	EXPECT_PER_TURN(20, OCCUPANCY);
	EXPECT_PER_TURN(20, "ingress_occupancy_irq");
}

TEST_F(hammered, a_threshold_counts_the_cycles_that_reach_it)
{
	EXPECT_PER_TURN(8, OCCUPANCY ",thresh=0x2");
	EXPECT_PER_TURN(4, OCCUPANCY ",thresh=3");
	EXPECT_PER_TURN(0, OCCUPANCY ",thresh=4");
	EXPECT_PER_TURN(1, OCCUPANCY ",thresh=3,edge");
}

TEST_F(hammered, invert_counts_the_cycles_below_the_threshold)
{
	EXPECT_GT(per_100_turns(self, OCCUPANCY ",thresh=4,inv"), 100);
}

TEST_F(hammered, plain_tor_and_lookup_events_count_everything)
{
	EXPECT_PER_TURN(1, TOR);
	EXPECT_PER_TURN(1, "tor_inserts_all");
	EXPECT_PER_TURN(100, "tor_occupancy_irq");
	EXPECT_PER_TURN(1, LOOKUP);
}

TEST_F(hammered, the_opcode_filter_tells_reads_from_stores)
{
	EXPECT_PER_TURN(1, TOR ",filter_opc=0x202");
	EXPECT_PER_TURN(0, TOR ",filter_opc=0x200");
}

TEST_F(hammered, the_state_filter_picks_lookups)
{
	EXPECT_PER_TURN(1, LOOKUP ",filter_state=1");
	EXPECT_PER_TURN(model_has_setting("cha-state-event=0x3d"), LOOKUP ",filter_state=6");
}

TEST_F(hammered, the_thread_filter_picks_an_apic_id)
{
	static const struct { int flipped; bool same_tile; } others[] = { { 1, true }, { 8, false } };
	char terms[64];

	sprintf(terms, INSERTS ",tid_en,filter_tid=%d", apic_id_of(CPU));
	EXPECT_PER_TURN(1, terms);
	for (size_t i = 0; i < ARRAY_SIZE(others); i++) {
		sprintf(terms, INSERTS ",tid_en,filter_tid=%d", apic_id_of(CPU) ^ others[i].flipped);
		EXPECT_PER_TURN(others[i].same_tile && model_has_setting("cha-tid=tile"), terms);
	}
}

TEST_F(hammered, event_0x1f_applies_its_threshold_to_counter_0)
{
	int leader = box_open(&self->box, -1, OCCUPANCY);
	int busy = box_open(&self->box, leader, "event=0x1f,thresh=1");
	int crowded = box_open(&self->box, leader, "counter0_occupancy,thresh=3");

	ASSERT_EQ(0, event_enable(leader));
	hammer(self->line);
	ASSERT_EQ(0, event_disable(leader));
	EXPECT_BETWEEN(20 * TURNS, 21 * TURNS, event_value(leader));
	EXPECT_BETWEEN(8 * TURNS, 9 * TURNS, event_value(busy));
	EXPECT_BETWEEN(39 * TURNS / 10, 41 * TURNS / 10, event_value(crowded));
}

/* Near memory is the MCDRAM cache, so there is none in flat mode. */
TEST_F(hammered, the_memory_filter_leaves_out_what_mcdram_caches)
{
	EXPECT_PER_TURN(!model_in_cache_mode(), TOR ",filter_nnm");
	EXPECT_PER_TURN(1, TOR ",filter_local");
}

TEST_HARNESS_MAIN
