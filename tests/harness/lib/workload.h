/* SPDX-License-Identifier: GPL-2.0 */
/* Work whose event counts are known. */
#ifndef TESTS_WORKLOAD_H
#define TESTS_WORKLOAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "topology.h"

#define LINE_BYTES		64
#define PAGE_BYTES		4096
#define MIB			(1UL << 20)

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

/* The same on the nearest node of that kind. */
void *memory_in(enum memory_kind kind, size_t bytes);

/* One load, or one store, to each cache line. */
void stream_read(const void *memory, size_t bytes);
void stream_write(void *memory, size_t bytes);

/*
 * Flushes each line again, or the kernel's would be evicted and add misses at every tick.
 * It is inline so that programs for the card, which has no CLFLUSH, go without it.
 */
static inline void flushed_stream(char *memory, size_t bytes, bool write)
{
	for (char *line = memory; line < memory + bytes; line += LINE_BYTES) {
		if (write)
			asm volatile("movb $0, (%0); clflush (%0)" : : "r" (line) : "memory");
		else
			asm volatile("cmpb $0, (%0); clflush (%0)" : : "r" (line) : "cc", "memory");
	}
}

/*
 * On silicon, prefetchers take over most requests of a stream. They stay within a page, so
 * this order changes the page at each step. It moves through windows that the TLB covers.
 */
#define SCATTER_BYTES		(128UL * PAGE_BYTES)
#define SCATTER_STRIDE		(37 * PAGE_BYTES + 13 * LINE_BYTES)

static inline __attribute__((__always_inline__)) size_t scattered_offset(size_t step)
{
	return step * LINE_BYTES / SCATTER_BYTES * SCATTER_BYTES +
	       step * SCATTER_STRIDE % SCATTER_BYTES;
}

/* The streams in that order. @bytes is a multiple of SCATTER_BYTES. */
void scattered_read(const void *memory, size_t bytes);
void scattered_write(void *memory, size_t bytes);

#endif
