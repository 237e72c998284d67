/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: what TCG's translator and helpers see of it
 */
#ifndef PHI_TCG_H
#define PHI_TCG_H

#include "cpu.h"

#define PHI_LINE_BITS   6

/* Translation block flags, in bits that hflags leaves free. */
#define PHI_TB_RETIRE   (1u << 29)  /* count instructions and branches */
#define PHI_TB_MEMORY   (1u << 30)  /* report loads, stores and fetches */
#define PHI_TB_PRECISE  (1u << 31)  /* one instruction a block: PEBS, LBR */

/* Joins the MMU index that a vector instruction's load or store reports. */
#define PHI_ACCESS_VECTOR 0x100
/* Likewise for a store that bypasses the caches. */
#define PHI_ACCESS_STREAMING 0x200

enum { PHI_RING_KERNEL, PHI_RING_USER, PHI_RINGS };

/*
 * What happens in a hardware thread. env->phi.totals has a running total of
 * each signal for each ring, and a core event is a sum of signals.
 */
typedef enum PhiSignal {
    /* Counted by translated code. */
    PHI_INSTRUCTION,
    PHI_REPETITION,
    PHI_VECTOR_MOVE,            /* to or from memory */
    PHI_VECTOR_SCALAR,
    PHI_VECTOR_PACKED,
    PHI_VECTOR_DIVIDE,          /* or square root */
    PHI_DIVIDE,
    PHI_MICROCODE,
    PHI_JCC_TAKEN,
    PHI_JCC_TAKEN_MISSED,
    PHI_JCC_NOT_TAKEN,
    PHI_JCC_NOT_TAKEN_MISSED,
    PHI_JUMP,
    PHI_CALL,
    PHI_INDIRECT_JUMP,
    PHI_INDIRECT_CALL,
    PHI_RETURN,
    PHI_FAR_BRANCH,

    /* Counted by the data caches. */
    PHI_LOAD_L1_HIT,
    PHI_STORE,
    PHI_LOAD_TLB_MISS,
    PHI_STORE_TLB_MISS,
    PHI_LOAD_L2_HIT_CLEAN,
    PHI_LOAD_L2_HIT_DIRTY,
    PHI_LOAD_L2_MISS,
    PHI_STORE_L2_HIT,
    PHI_STORE_L2_MISS,
    PHI_L1_WRITE_BACK,
    PHI_L2_WRITE_BACK,
    PHI_VECTOR_LOAD,
    PHI_VECTOR_LOAD_MISS,
    PHI_VECTOR_STORE,
    PHI_VECTOR_STORE_MISS,
    PHI_PREFETCH_MISS,
    PHI_OFFCORE0,
    PHI_OFFCORE1,

    /* Counted by the code caches. */
    PHI_FETCH_MISS,
    PHI_FETCH_TLB_MISS,

    PHI_SIGNALS
} PhiSignal;

static inline int phi_ring(uint32_t hflags)
{
    return hflags & HF_CPL_MASK ? PHI_RING_USER : PHI_RING_KERNEL;
}

void phi_cpu_init(CPUX86State *env);
void phi_pause(CPUX86State *env);

/* Each returns false when the request is none of the model's business. */
bool phi_cpuid(CPUX86State *env);
bool phi_rdmsr(CPUX86State *env, uintptr_t retaddr);
bool phi_wrmsr(CPUX86State *env, uint64_t value, uintptr_t retaddr);

#endif
