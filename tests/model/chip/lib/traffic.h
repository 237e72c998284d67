/* SPDX-License-Identifier: GPL-2.0 */
/* What the memory boxes count during a stream. */
#ifndef TESTS_MODEL_TRAFFIC_H
#define TESTS_MODEL_TRAFFIC_H

#include <stdbool.h>

#include "registers.h"

enum { DDR_READ, DDR_WRITE, EDC_READ, EDC_WRITE, HITS, CLEAN_MISSES, DIRTY_MISSES, QUANTITIES };

struct traffic {
	uint64_t sum[QUANTITIES];
	uint64_t first_box[QUANTITIES];
};

/* The kernel's own traffic grows with the time taken, so the margin is wide. */
#define EXPECT_LINES(expected, seen, of) EXPECT_NEAR(expected, seen, (of) / 10)

/* The second of two passes over fresh memory. */
struct traffic stream(enum memory_kind kind, size_t bytes, bool write);

#endif
