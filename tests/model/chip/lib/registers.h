/* SPDX-License-Identifier: GPL-2.0 */
/* The model's registers, with no driver in between. Any failure exits. */
#ifndef TESTS_MODEL_REGISTERS_H
#define TESTS_MODEL_REGISTERS_H

#include <stddef.h>
#include <stdint.h>

#include "workload.h"

#define STREAM_BYTES	(4 * MIB)
#define STREAM_LINES	(STREAM_BYTES / LINE_BYTES)

/* Core selects. The uncore's have the same edge, enable, invert and threshold. */
#define USER		(1U << 16)
#define KERNEL		(1U << 17)
#define EDGE		(1U << 18)
#define ANY_THREAD	(1U << 21)
#define ENABLE		(1U << 22)
#define INVERT		(1U << 23)
#define THRESHOLD(n)	((n) << 24)

#define CHAS		38
#define CHA_CONTROL(n)	(0xe00 + 12 * (n))
#define CHA_SELECT(n)	(CHA_CONTROL(n) + 1)
#define CHA_FILTER(n)	(CHA_CONTROL(n) + 5)
#define CHA_STATUS(n)	(CHA_CONTROL(n) + 7)
#define CHA_COUNTER(n)	(CHA_CONTROL(n) + 8)
#define UNCORE_CONTROL	0x700
#define UNCORE_FREEZE	(1ULL << 63)
#define UNCORE_RELEASE	(1ULL << 61)
#define BOX_CLEAR	0x3
#define BOX_FREEZE	0x100

/* A memory box in config space: its select and control follow its counter. */
#define SELECT_OFFSET	0x20
#define CONTROL_OFFSET	0x30

struct function {
	unsigned int device, function, counter;
};

#define IMC(n)		((struct function){ 8 + (n) / 3, 2 + (n) % 3, 0xb00 })
#define EDC_UCLK(n)	((struct function){ 15 + (n), 0, 0x400 })
#define EDC_ECLK(n)	((struct function){ 24 + (n), 2, 0xa00 })

#define EXPECT_NEAR(expected, seen, margin)				\
	do {								\
		int64_t seen_once = (seen);				\
									\
		EXPECT_GE(seen_once, (int64_t)((expected) - (margin)));	\
		EXPECT_LE(seen_once, (int64_t)((expected) + (margin)));	\
	} while (0)

/* Moves to @cpu, where no other program will run meanwhile. */
void take_cpu(int cpu);

uint64_t read_msr(uint32_t msr);
void write_msr(uint32_t msr, uint64_t value);
uint32_t read_config(struct function box, unsigned int offset);
void write_config(struct function box, unsigned int offset, uint32_t value);

void *resident(enum memory_kind kind, size_t bytes);
uint64_t physical_line(const void *address);

/* Each turn is four instructions, and one miss on the line at @address. */
void hammer(const void *address, uint64_t turns);

#endif
