/* SPDX-License-Identifier: GPL-2.0 */
/* What the library's tests share. */
#ifndef TESTS_LIBPHIPMU_MEASURE_H
#define TESTS_LIBPHIPMU_MEASURE_H

#include <phipmu.h>

#define LOOP_EVENTS	"instructions,branches"
#define TURNS		100000

/* The library's own instructions around a loop, with room for a retry. */
#ifdef __SANITIZE_ADDRESS__
#define OVERHEAD	20000
#define THREAD_END	60000	/* what the sanitizer runs in a thread that ends */
#elif defined(__GLIBC__)
#define OVERHEAD	2000
#define THREAD_END	2000	/* the card's C library does more there than musl */
#else
#define OVERHEAD	2000
#define THREAD_END	0
#endif

#define EXPECT_LOOP_WITHIN(counts, turns, extra)				\
	do {									\
		EXPECT_GE((counts)[0], (uint64_t)(turns) * LOOP_INSTRUCTIONS);	\
		EXPECT_LE((counts)[0], (uint64_t)(turns) * LOOP_INSTRUCTIONS + (extra)); \
		EXPECT_GE((counts)[1], (uint64_t)(turns) * LOOP_BRANCHES);	\
		EXPECT_LE((counts)[1], (uint64_t)(turns) * LOOP_BRANCHES + (extra)); \
	} while (0)

#define EXPECT_LOOP(counts, turns) EXPECT_LOOP_WITHIN(counts, turns, slack())

#define ASSERT_OK(call)								\
	do {									\
		int result = (call);						\
										\
		ASSERT_EQ(0, result)						\
			TH_LOG("%s: %s", #call, phipmu_error());		\
	} while (0)

#define SKIP_UNLESS_PHI() SKIP_UNLESS(cpu_is_knl() || cpu_is_knc(), "needs a Xeon Phi")

/* OVERHEAD, and on silicon more for the interrupts that count as instructions. */
uint64_t slack(void);

/* The two counts of LOOP_EVENTS for a loop, with the cost of reading them. */
int count_loop(struct phipmu *set, uint64_t turns, uint64_t counts[2]);

/* The same without that cost, from the least of several runs of two lengths. */
int count_loop_exactly(struct phipmu *set, uint64_t turns, uint64_t counts[2]);

/* The flags of a set's first count, or -1. */
int flags_of(struct phipmu *set);

/* The kernel sees that an event waits only when its clock moves, which may take a tick. */
void spin_past_a_tick(void);

int open_files(void);

#endif
