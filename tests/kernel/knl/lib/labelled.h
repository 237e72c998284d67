/* SPDX-License-Identifier: GPL-2.0 */
/* Loops with a label on each instruction that a sample may name. */
#ifndef TESTS_KNL_LABELLED_H
#define TESTS_KNL_LABELLED_H

#include <stdint.h>

/* One load from each of @lines cache lines, in the order of scattered_offset(). */
void load_lines(const void *memory, uint64_t lines);
extern const char the_load[], the_branch[];

/* Each turn calls the callee directly, then through a register, and branches back. */
void take_branches(uint64_t turns);
extern const char call_site[], indirect_site[], after_calls[], loop_site[], callee[];

#endif
