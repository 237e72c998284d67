/* SPDX-License-Identifier: GPL-2.0 */
/* Work whose event counts are known. */
#ifndef TESTS_WORKLOAD_H
#define TESTS_WORKLOAD_H

#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#define LINE_BYTES		64
#define MIB			(1UL << 20)

/* In flat mode without sub-NUMA clustering. */
#define NODE_DDR		0
#define NODE_MCDRAM		1

#define LOOP_INSTRUCTIONS	2
#define LOOP_BRANCHES		1

/* Each of the @turns (at least 1) is LOOP_INSTRUCTIONS, with no memory access. */
static inline __attribute__((__always_inline__)) void known_loop(uint64_t turns)
{
	asm volatile("1: dec %0; jnz 1b" : "+r" (turns) : : "cc", "memory");
}

/* The same in a child, which ends with its parent at the latest. */
pid_t start_loop_on(int cpu, uint64_t turns);

/* Resident memory bound to @node, or anywhere for -1. NULL with errno on failure. */
void *memory_on_node(size_t bytes, int node);

/* One load, or one store, to each cache line. */
void stream_read(const void *memory, size_t bytes);
void stream_write(void *memory, size_t bytes);

#endif
