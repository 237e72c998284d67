/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the core PMU of one hardware thread
 *
 * A PhiThread belongs to its vCPU's host thread. Others read only its signal
 * totals and offcore, and write only offcore.
 */
#ifndef PHI_CORE_H
#define PHI_CORE_H

#include "hw/registerfields.h"
#include "cache.h"
#include "phi.h"

#define PHI_GENERAL_COUNTERS    2
#define PHI_FIXED_COUNTERS      3
#define PHI_COUNTERS            (PHI_GENERAL_COUNTERS + PHI_FIXED_COUNTERS)
#define PHI_COUNTER_BITS        40
#define PHI_COUNTER_MASK        MAKE_64BIT_MASK(0, PHI_COUNTER_BITS)
#define PHI_OFFCORE_MSRS        2
#define PHI_LBR_ENTRIES         8
#define PHI_STREAMS             8

FIELD(SELECT, CODE, 0, 16)
FIELD(SELECT, UMASK, 8, 8)
FIELD(SELECT, USER, 16, 1)
FIELD(SELECT, KERNEL, 17, 1)
FIELD(SELECT, EDGE, 18, 1)
FIELD(SELECT, PIN_CONTROL, 19, 1)
FIELD(SELECT, INTERRUPT, 20, 1)
FIELD(SELECT, ANY_THREAD, 21, 1)
FIELD(SELECT, ENABLE, 22, 1)
FIELD(SELECT, INVERT, 23, 1)
FIELD(SELECT, THRESHOLD, 24, 8)

/* The fixed control has these for each counter. */
#define FIXED_CONTROL_BITS 4
FIELD(FIXED, KERNEL, 0, 1)
FIELD(FIXED, USER, 1, 1)
FIELD(FIXED, ANY_THREAD, 2, 1)
FIELD(FIXED, INTERRUPT, 3, 1)

/* Global status, control and acknowledge. */
FIELD(GLOBAL, GENERAL, 0, PHI_GENERAL_COUNTERS)
FIELD(GLOBAL, FIXED, 32, PHI_FIXED_COUNTERS)
FIELD(GLOBAL, UNCORE, 61, 1)
FIELD(GLOBAL, BUFFER, 62, 1)
FIELD(GLOBAL, CHANGED, 63, 1)

FIELD(DEBUG, LBR, 0, 1)
FIELD(DEBUG, STEP_ON_BRANCH, 1, 1)
FIELD(DEBUG, BRANCH_TRACE, 6, 5)
FIELD(DEBUG, FREEZE_LBR, 11, 1)
FIELD(DEBUG, FREEZE_COUNTERS, 12, 1)
FIELD(DEBUG, FREEZE_IN_SMM, 14, 1)

FIELD(SPFLT, COUNTERS, 0, PHI_GENERAL_COUNTERS)
FIELD(SPFLT, RUN, 63, 1)

/* The offcore bits that the model's memory can match. */
FIELD(OFFCORE, DATA_READ, 0, 1)
FIELD(OFFCORE, RFO, 1, 1)
FIELD(OFFCORE, PREFETCH, 4, 1)
FIELD(OFFCORE, STREAMING_STORE, 11, 1)
FIELD(OFFCORE, ANY_REQUEST, 15, 1)
FIELD(OFFCORE, ANY_RESPONSE, 16, 1)
FIELD(OFFCORE, MCDRAM_NEAR, 21, 1)
FIELD(OFFCORE, MCDRAM_FAR, 22, 1)
FIELD(OFFCORE, DDR_NEAR, 23, 1)
FIELD(OFFCORE, DDR_FAR, 24, 1)
FIELD(OFFCORE, SNOOP_NEAR, 31, 1)
FIELD(OFFCORE, SNOOP_FAR, 32, 1)
FIELD(OFFCORE, OUTSTANDING, 38, 1)

#define PHI_SIGNAL(name)        BIT_ULL(PHI_##name)
#define PHI_SIGNAL_RANGE(first, last) \
    MAKE_64BIT_MASK(PHI_##first, PHI_##last - PHI_##first + 1)

#define PHI_ALL_SIGNALS         MAKE_64BIT_MASK(0, PHI_SIGNALS)

#define PHI_MISPREDICTED \
    (PHI_SIGNAL(JCC_TAKEN_MISSED) | PHI_SIGNAL(JCC_NOT_TAKEN_MISSED) | \
     PHI_SIGNAL(INDIRECT_JUMP) | PHI_SIGNAL(INDIRECT_CALL))

/*
 * An event counts weight * (the sum of its signals) + per_step * steps.
 * A step is an instruction, or one repetition of a string instruction.
 *
 * With the property "stalls", some signals also hold the thread up for a number
 * of steps. Each such step that one of @stalls causes adds @per_stalled_step.
 */
typedef struct PhiEvent {
    uint16_t code;              /* umask << 8 | event */
    uint64_t signals;
    int weight;
    int per_step;
    uint64_t stalls;
    int per_stalled_step;
    bool precise;               /* PEBS can record it */
} PhiEvent;

/* Worked out from the signal totals when someone looks, not on each event. */
typedef struct PhiCounter {
    uint64_t value;
    int64_t total;              /* of the event, when value was right */
    PhiEvent event;             /* with threshold, edge and invert applied */
    uint8_t rings;              /* a bit for each; 0 while stopped */
    bool any_thread;
    bool interrupt;
    bool pebs;
} PhiCounter;

struct PhiThread {
    PhiState *phi;
    CPUX86State *env;
    unsigned id;                /* APIC ID */
    PhiThread *core;            /* the first ID of its core */
    uint64_t *offcore;          /* the pair of MSRs that it sees */
    uint64_t own_offcore[PHI_OFFCORE_MSRS];
    bool counting;

    PhiCounter counters[PHI_COUNTERS];
    uint64_t select[PHI_GENERAL_COUNTERS];
    uint64_t fixed_control;
    uint64_t global_control;
    uint64_t status;
    uint64_t spflt;
    uint64_t pebs_enable;
    uint64_t ds_area;
    uint64_t debug_control;
    uint64_t lbr_select;
    uint64_t lbr_top;
    uint64_t lbr_from[PHI_LBR_ENTRIES];
    uint64_t lbr_to[PHI_LBR_ENTRIES];

    PhiCache l1d, l1i, l2, dtlb, itlb;
    uint64_t data_address;      /* of the last load or store */
    uint64_t streams[PHI_STREAMS];  /* the last line loaded in each page */
    unsigned oldest_stream;
    uint64_t streamed_line;     /* of the last streaming store */
    unsigned pauses;
};

static inline uint64_t phi_steps(const CPUX86State *env, int ring)
{
    return qatomic_read(&env->phi.totals[ring][PHI_INSTRUCTION]) +
           qatomic_read(&env->phi.totals[ring][PHI_REPETITION]);
}

static inline void phi_count(CPUX86State *env, PhiSignal signal,
                             unsigned amount)
{
    uint64_t *total = &env->phi.totals[phi_ring(env->hflags)][signal];

    qatomic_set(total, *total + amount);
}

#define PHI_FOREACH_THREAD(thread, first, ids) \
    for (PhiThread *thread = (first); thread < (first) + (ids); thread++) \
        if (thread->env)

/* core-events.c */
extern const uint8_t phi_stall_steps[PHI_SIGNALS];
PhiEvent phi_general_event(const PhiState *phi, uint16_t code);
PhiEvent phi_fixed_event(unsigned index);
bool phi_counter_can_count(const PhiState *phi, unsigned index,
                           uint64_t select);

/* core-counters.c */
void phi_counters_reset(PhiThread *thread);
bool phi_counters_sync(PhiThread *thread);
void phi_counters_configure(PhiThread *thread);

/* core-msr.c */
bool phi_core_msr(PhiThread *thread, PhiAccess *access);

/* instrument.c */
void phi_instrument(PhiThread *thread);

/* lbr.c */
bool phi_lbr_msr(PhiThread *thread, PhiAccess *access);
void phi_lbr_record(PhiThread *thread, PhiSignal branch, uint64_t target);

/* memory.c. A load or a store returns whether it missed L1. */
void phi_memory_reset(PhiThread *thread);
bool phi_memory_load(PhiThread *thread, uint64_t address, hwaddr physical);
bool phi_memory_store(PhiThread *thread, uint64_t address, hwaddr physical);
void phi_memory_stream(PhiThread *thread, hwaddr physical);
void phi_memory_flush(PhiThread *thread, hwaddr physical);
void phi_memory_fetch(PhiThread *thread, uint64_t line);

/* pebs.c */
bool phi_pebs_record(PhiThread *thread, PhiCounter *counter);

#endif
