// SPDX-License-Identifier: GPL-2.0
/* The core counters of either chip, programmed by hand. */
#include <signal.h>
#include <sys/mman.h>

#include "lib/core.h"
#include "lib/fixture.h"

#define WIDTH_MASK	((1ULL << 40) - 1)

/* The lines that the system calls around a measurement can evict. */
#define DISTURBED	600

static void fill(uint64_t bytes)
{
	char *to = buffer;

	asm volatile("rep stosb" : "+c" (bytes), "+D" (to) : "a" (0) : "memory");
}

static void locked_adds(uint64_t turns)
{
	asm volatile("1: lock incl (%1); dec %0; jnz 1b"
		     : "+r" (turns) : "r" (buffer) : "cc", "memory");
}

static void page_faults(uint64_t turns)
{
	char *fresh = mmap(NULL, turns * 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	asm volatile("1: movb $1, (%1); add $4096, %1; dec %0; jnz 1b"
		     : "+r" (turns), "+r" (fresh) : : "cc", "memory");
}

TEST_F(model, counts_a_loop_exactly)
{
	EXPECT_EQ(2 * TURNS, in_turns(INSTRUCTIONS, loop));
	EXPECT_EQ(4 * TURNS, in_turns(CYCLES, loop));
	EXPECT_EQ(TURNS, in_turns(BRANCHES, loop));
	EXPECT_EQ(0, in_turns(BRANCH_MISSES, loop));
}

TEST_F(model, counts_every_way_that_an_instruction_ends)
{
	EXPECT_EQ(15 * TURNS, in_turns(INSTRUCTIONS, every_branch));
	EXPECT_EQ(9 * TURNS, in_turns(BRANCHES, every_branch));
	EXPECT_EQ(2 * TURNS, in_turns(BRANCH_MISSES, every_branch));
}

TEST_F(model, counts_a_repeated_string_instruction_once)
{
	EXPECT_EQ(0, in_turns(INSTRUCTIONS, fill));
	EXPECT_EQ(TURNS, in_turns(STORES, fill));
}

TEST_F(model, counts_a_faulting_instruction_once)
{
	uint32_t select = INSTRUCTIONS | USER;

	EXPECT_EQ(4 * 100, count(select, page_faults, 101) - count(select, page_faults, 1));
}

TEST_F(model, keeps_the_rings_apart)
{
	EXPECT_EQ(0, count(INSTRUCTIONS, loop, TURNS));
	/* An interrupt is thousands of instructions, so the loop must be far longer. */
	EXPECT_NEAR(1000000, count(INSTRUCTIONS | KERNEL, loop, 1000000), 999999);
	EXPECT_GT(count(INSTRUCTIONS | KERNEL | USER, loop, 1000000), 2000000);
}

TEST_F(model, applies_threshold_edge_and_invert)
{
	EXPECT_EQ(TURNS, in_turns(BRANCHES | THRESHOLD(1), loop));
	EXPECT_EQ(0, in_turns(BRANCHES | THRESHOLD(2), loop));
	EXPECT_EQ(3 * TURNS, in_turns(BRANCHES | THRESHOLD(1) | INVERT, loop));
	EXPECT_EQ(4 * TURNS, in_turns(BRANCHES | THRESHOLD(2) | INVERT, loop));
	EXPECT_EQ(TURNS, in_turns(BRANCHES | THRESHOLD(1) | EDGE, loop));
	EXPECT_EQ(0, in_turns(CYCLES | THRESHOLD(1) | EDGE, loop));
}

TEST_F(model, needs_the_global_enable)
{
	write_msr(GLOBAL_CONTROL, 2);
	write_msr(COUNTER, 0);
	write_msr(SELECT, INSTRUCTIONS | USER | ENABLE);
	EXPECT_EQ(0, read_msr(COUNTER));
	write_msr(SELECT, 0);
}

TEST_F(model, wraps_at_40_bits_and_says_so)
{
	write_msr(GLOBAL_CONTROL, 2);
	write_msr(COUNTER + 1, WIDTH_MASK);
	EXPECT_EQ(WIDTH_MASK, read_msr(COUNTER + 1));
	write_msr(SELECT + 1, INSTRUCTIONS | USER | ENABLE);
	known_loop(TURNS);
	write_msr(SELECT + 1, 0);

	EXPECT_NEAR(3 * TURNS, read_msr(COUNTER + 1), TURNS);
	EXPECT_EQ(2, read_msr(STATUS));
	write_msr(ACKNOWLEDGE, 2);
	EXPECT_EQ(0, read_msr(STATUS));
}

static __attribute__((__noipa__)) uint64_t seen_by_the_sibling(uint64_t turns)
{
	int sibling = sibling_of(0);
	uint64_t value;

	if (msr_write(sibling, GLOBAL_CONTROL, 1) || msr_write(sibling, COUNTER, 0) ||
	    msr_write(sibling, SELECT, INSTRUCTIONS | USER | ANY_THREAD | ENABLE))
		abort();
	known_loop(turns);
	if (msr_write(sibling, SELECT, 0) || msr_read(sibling, COUNTER, &value))
		abort();
	return value;
}

/* Each round starts this CPU's counting anew, from the other's host thread. */
TEST_F(model, any_thread_includes_the_sibling_from_its_first_instruction)
{
	uint64_t overhead;

	ASSERT_LE(0, sibling_of(0));
	overhead = seen_by_the_sibling(1);
	for (int round = 0; round < 50; round++)
		ASSERT_EQ(2 * TURNS, seen_by_the_sibling(TURNS + 1) - overhead);
}

TEST_F(model, a_locked_instruction_loads_and_stores)
{
	/* Knights Corner counts all loads only together with the stores. */
	EXPECT_EQ(BY_CHIP(1, 2) * TURNS, in_turns(BY_CHIP(LOADS, 0x0028), locked_adds));
	EXPECT_EQ(TURNS, in_turns(STORES, locked_adds));
}

TEST_F(model, each_cache_holds_what_fits_and_no_more)
{
	EXPECT_LT(in_second_pass(L2_LOAD_MISSES, read_bytes, MIB / 4), DISTURBED);
	EXPECT_NEAR(MIB / 4 / LINE_BYTES, in_second_pass(L1_LOAD_MISSES, read_bytes, MIB / 4), 50);
	EXPECT_NEAR(STREAM_LINES, in_second_pass(L2_LOAD_MISSES, read_bytes, STREAM_BYTES), 50);
	EXPECT_NEAR(STREAM_BYTES / 4096, in_second_pass(DTLB_MISSES, read_bytes, STREAM_BYTES), 20);
	EXPECT_LT(in_second_pass(L2_LOAD_MISSES, write_bytes, STREAM_BYTES), 50);
}

/* If it did less for some events, a program would be faster during their turns. */
TEST_F(model, the_caches_run_whatever_is_counted)
{
	count(L2_LOAD_MISSES | USER, read_bytes, STREAM_BYTES);
	count(INSTRUCTIONS | USER, read_bytes, MIB / 4);
	EXPECT_LT(count(L2_LOAD_MISSES | USER, read_bytes, MIB / 4), DISTURBED);
}

TEST_F(model, a_loop_stays_in_the_code_cache)
{
	count(CODE_MISSES | KERNEL, page_faults, 1);
	EXPECT_GT(count(CODE_MISSES | KERNEL, every_branch, 1), 0);
	EXPECT_LT(count(CODE_MISSES | USER, loop, TURNS), 200);
}

static uint64_t rdpmc(uint32_t index)
{
	uint32_t low, high;

	asm volatile("rdpmc" : "=a" (low), "=d" (high) : "c" (index));
	return (uint64_t)high << 32 | low;
}

static void set_rdpmc(const char *mode)
{
	if (file_write(mode, "/sys/bus/event_source/devices/cpu/rdpmc"))
		abort();
}

TEST_F(model, rdpmc_gives_all_40_bits)
{
	set_rdpmc("2");
	write_msr(COUNTER + 1, 0xfedcba9876);
	EXPECT_EQ(0xfedcba9876, rdpmc(1));
}

TEST_F_SIGNAL(model, rdpmc_of_a_third_counter_faults, SIGSEGV)
{
	set_rdpmc("2");
	rdpmc(2);
}

TEST_F_SIGNAL(model, rdpmc_needs_cr4_pce, SIGSEGV)
{
	set_rdpmc("0");
	rdpmc(0);
}

TEST_HARNESS_MAIN
