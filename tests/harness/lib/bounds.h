/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How far silicon may be from a count that a test expects. A quarter of a stream
 * may still be in the L2; prefetchers, page walks and other programs add some.
 * tap.sh has the same range.
 */
#ifndef TESTS_BOUNDS_H
#define TESTS_BOUNDS_H

#define LOWEST_PERCENT		70
#define HIGHEST_PERCENT		135

_Static_assert(HIGHEST_PERCENT < 2 * LOWEST_PERCENT,
	       "half or double of a count that passes must fail");

#define EXPECT_ROUGHLY(expected, seen)						\
	EXPECT_BETWEEN((uint64_t)(expected) * LOWEST_PERCENT / 100,		\
		       (uint64_t)(expected) * HIGHEST_PERCENT / 100, seen)

#endif
