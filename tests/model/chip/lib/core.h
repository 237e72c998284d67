/* SPDX-License-Identifier: GPL-2.0 */
/* Counting with core counter 0 of either chip. */
#ifndef TESTS_MODEL_CORE_H
#define TESTS_MODEL_CORE_H

#include "machine.h"
#include "registers.h"

#define TURNS			10000

#define BY_CHIP(knl, knc)	(cpu_is_knl() ? (knl) : (knc))
#define COUNTER			BY_CHIP(0x4c1, 0x20)
#define SELECT			BY_CHIP(0x186, 0x28)
#define STATUS			BY_CHIP(0x38e, 0x2d)
#define ACKNOWLEDGE		BY_CHIP(0x390, 0x2e)
#define GLOBAL_CONTROL		BY_CHIP(0x38f, 0x2f)
#define INSTRUCTIONS		BY_CHIP(0x00c0, 0x0016)
#define CYCLES			BY_CHIP(0x003c, 0x002a)
#define BRANCHES		BY_CHIP(0x00c4, 0x0012)
#define BRANCH_MISSES		BY_CHIP(0x00c5, 0x002b)
#define LOADS			BY_CHIP(0x4004, 0x0000)
#define STORES			BY_CHIP(0x8004, 0x0001)
#define L1_LOAD_MISSES		BY_CHIP(0x0104, 0x0003)
#define L2_LOAD_MISSES		BY_CHIP(0x0404, 0x10f6)
#define DTLB_MISSES		BY_CHIP(0x0804, 0x0002)
#define CODE_MISSES		BY_CHIP(0x0280, 0x000e)

/* STREAM_BYTES for the workloads: DDR, unless a test sets it. */
extern char *buffer;

typedef void work_t(uint64_t amount);

work_t loop, read_bytes, write_bytes;

/* A turn is 15 instructions, of which 9 are branches. */
work_t every_branch;

uint64_t count(uint32_t select, work_t *work, uint64_t amount);

/* User-mode events of TURNS turns, without those of the measurement itself. */
uint64_t in_turns(uint32_t select, work_t *work);

/* User-mode events, once the caches hold what they can. */
uint64_t in_second_pass(uint32_t select, work_t *work, uint64_t bytes);

#endif
