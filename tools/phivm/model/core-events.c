/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the core events, in terms of signals
 */
#include "qemu/osdep.h"
#include "core.h"

#define REFERENCE_CYCLES_PER_STEP   3
#define ELEMENTS_PER_VECTOR         8
#define KNC_UMASK_L2                0x10
#define KNL_OFFCORE                 0xb7
#define KNL_BRANCHES                0xc4
#define KNL_BRANCH_MISSES           0xc5

#define S(name)     PHI_SIGNAL(name)
#define BRANCHES    PHI_SIGNAL_RANGE(JCC_TAKEN, FAR_BRANCH)
#define JCC         PHI_SIGNAL_RANGE(JCC_TAKEN, JCC_NOT_TAKEN_MISSED)
#define TAKEN_JCC   (S(JCC_TAKEN) | S(JCC_TAKEN_MISSED))
#define CALLS       (S(CALL) | S(INDIRECT_CALL))
#define INDIRECT    (S(INDIRECT_JUMP) | S(INDIRECT_CALL))
#define LOAD_L2_HIT (S(LOAD_L2_HIT_CLEAN) | S(LOAD_L2_HIT_DIRTY))
#define LOAD_MISS   (LOAD_L2_HIT | S(LOAD_L2_MISS))
#define LOADS       (S(LOAD_L1_HIT) | LOAD_MISS)
#define STORE_MISS  (S(STORE_L2_HIT) | S(STORE_L2_MISS))
#define L2_MISS     (S(LOAD_L2_MISS) | S(STORE_L2_MISS))
#define DTLB_MISS   (S(LOAD_TLB_MISS) | S(STORE_TLB_MISS))
#define VECTOR      PHI_SIGNAL_RANGE(VECTOR_MOVE, VECTOR_DIVIDE)
#define DIVIDES     (S(DIVIDE) | S(VECTOR_DIVIDE))
#define SEQUENCED   (S(MICROCODE) | S(FAR_BRANCH))
#define RESTEERS    (S(JUMP) | S(RETURN))
#define FRONT_END   (S(JCC_TAKEN) | S(CALL) | RESTEERS | SEQUENCED | \
                     S(FETCH_MISS) | S(FETCH_TLB_MISS))
#define MEMORY_WAIT (LOAD_MISS | DTLB_MISS)

#define EVENT(code, set)    { code, .signals = (set), .weight = 1 }
#define PRECISE(code, set)  { code, .signals = (set), .weight = 1, \
                              .precise = true }
#define CLOCK(code, rate)   { code, .per_step = rate, \
                              .stalls = PHI_ALL_SIGNALS, \
                              .per_stalled_step = rate }
/* Counts cycles: one for each of @set, and all that one of @causes stalls. */
#define CYCLES(code, set, causes) \
    { code, .signals = (set), .weight = 1, .stalls = (causes), \
      .per_stalled_step = PHI_CYCLES_PER_STEP }
#define STALL(code, set)    CYCLES(code, set, set)

const uint8_t phi_stall_steps[PHI_SIGNALS] = {
    [PHI_JUMP] = 2,                 [PHI_RETURN] = 2,
    [PHI_MICROCODE] = 2,            [PHI_FAR_BRANCH] = 2,
    [PHI_JCC_TAKEN_MISSED] = 6,     [PHI_JCC_NOT_TAKEN_MISSED] = 6,
    [PHI_INDIRECT_JUMP] = 6,        [PHI_INDIRECT_CALL] = 6,
    [PHI_LOAD_L2_HIT_CLEAN] = 8,    [PHI_LOAD_L2_HIT_DIRTY] = 8,
    [PHI_FETCH_MISS] = 8,           [PHI_FETCH_TLB_MISS] = 12,
    [PHI_LOAD_TLB_MISS] = 12,       [PHI_STORE_TLB_MISS] = 12,
    [PHI_DIVIDE] = 15,              [PHI_VECTOR_DIVIDE] = 15,
    [PHI_LOAD_L2_MISS] = PHI_DDR_LATENCY / PHI_CYCLES_PER_STEP,
};

static const PhiEvent knl_events[] = {
    CLOCK(0x003c, PHI_CYCLES_PER_STEP),         /* CPU_CLK_UNHALTED.THREAD_P */
    CLOCK(0x013c, REFERENCE_CYCLES_PER_STEP),   /* CPU_CLK_UNHALTED.REF */
    PRECISE(0x00c0, S(INSTRUCTION)),            /* INST_RETIRED.ANY_P */
    EVENT(0x10c2, S(INSTRUCTION)),              /* UOPS_RETIRED.* */
    EVENT(0x01c2, SEQUENCED),
    EVENT(0x20c2, S(VECTOR_SCALAR)),
    EVENT(0x40c2, S(VECTOR_PACKED)),
    /* NO_ALLOC_CYCLES.*. An instruction allocates in one of its two cycles. */
    CYCLES(0x7fca, S(INSTRUCTION), PHI_ALL_SIGNALS),
    STALL(0x90ca, FRONT_END),
    STALL(0x04ca, PHI_MISPREDICTED),
    STALL(0x01ca, S(LOAD_L2_MISS)),
    STALL(0x20ca, LOAD_L2_HIT | DTLB_MISS | DIVIDES),
    STALL(0x01cb, MEMORY_WAIT),                 /* RS_FULL_STALL.* */
    STALL(0x1fcb, MEMORY_WAIT | DIVIDES),
    STALL(0x01cd, DIVIDES),                     /* CYCLES_DIV_BUSY.ALL */
    STALL(0x0486, S(FETCH_MISS)),               /* FETCH_STALL.ICACHE_FILL_* */
    EVENT(0x01e6, RESTEERS),                    /* BACLEARS.* */
    EVENT(0x08e6, S(RETURN)),
    EVENT(0x01e7, SEQUENCED),                   /* MS_DECODED.MS_ENTRY */
    PRECISE(0x00c4, BRANCHES),                  /* BR_INST_RETIRED.* */
    PRECISE(0x7ec4, JCC),
    PRECISE(0xfec4, TAKEN_JCC),
    PRECISE(0xf9c4, CALLS),
    PRECISE(0xfdc4, S(CALL)),
    PRECISE(0xfbc4, S(INDIRECT_CALL)),
    PRECISE(0xf7c4, S(RETURN)),
    PRECISE(0xebc4, INDIRECT),
    PRECISE(0xbfc4, S(FAR_BRANCH)),
    EVENT(0x4f2e, LOAD_MISS | STORE_MISS),      /* L2_REQUESTS.REFERENCE */
    EVENT(0x412e, L2_MISS),                     /* L2_REQUESTS.MISS */
    EVENT(0x043e, S(PREFETCH_MISS)),            /* L2_PREFETCHER.ALLOC_XQ */
    EVENT(0x0104, LOAD_MISS),                   /* MEM_UOPS_RETIRED.* */
    PRECISE(0x0204, LOAD_L2_HIT),
    PRECISE(0x0404, S(LOAD_L2_MISS)),
    PRECISE(0x0804, S(LOAD_TLB_MISS)),
    EVENT(0x1004, S(LOAD_TLB_MISS)),
    EVENT(0x4004, LOADS),
    EVENT(0x8004, S(STORE)),
    STALL(0x0105, DTLB_MISS),                   /* PAGE_WALKS.* */
    STALL(0x0205, S(FETCH_TLB_MISS)),
    STALL(0x0305, DTLB_MISS | S(FETCH_TLB_MISS)),
    EVENT(0x0280, S(FETCH_MISS)),               /* ICACHE.MISSES */
    EVENT(0x0380, S(INSTRUCTION)),              /* ICACHE.ACCESSES */
    EVENT(0x01b7, S(OFFCORE0)),                 /* OFFCORE_RESPONSE */
    EVENT(0x02b7, S(OFFCORE1)),
};

static const PhiEvent knc_events[] = {
    EVENT(0x0000, S(LOAD_L1_HIT)),          /* DATA_READ */
    EVENT(0x0001, S(STORE)),                /* DATA_WRITE */
    EVENT(0x0002, DTLB_MISS),               /* DATA_PAGE_WALK */
    EVENT(0x0003, LOAD_MISS),               /* DATA_READ_MISS */
    EVENT(0x0004, STORE_MISS),              /* DATA_WRITE_MISS */
    EVENT(0x0006, S(L1_WRITE_BACK)),        /* DATA_CACHE_LINES_WRITTEN_BACK */
    EVENT(0x000c, S(INSTRUCTION)),          /* CODE_READ */
    EVENT(0x000d, S(FETCH_TLB_MISS)),       /* CODE_PAGE_WALK */
    EVENT(0x000e, S(FETCH_MISS)),           /* CODE_CACHE_MISS */
    EVENT(0x0012, BRANCHES),                /* BRANCHES */
    EVENT(0x0016, S(INSTRUCTION)),          /* INSTRUCTIONS_EXECUTED */
    EVENT(0x0017, JCC),                     /* INSTRUCTIONS_EXECUTED_V_PIPE */
    EVENT(0x0028, LOADS | S(STORE)),        /* DATA_READ_OR_WRITE */
    EVENT(0x0029, LOAD_MISS | STORE_MISS),  /* DATA_READ_MISS_OR_WRITE_MISS */
    CLOCK(0x002a, PHI_CYCLES_PER_STEP),     /* CPU_CLK_UNHALTED */
    EVENT(0x002b, PHI_MISPREDICTED),        /* BRANCHES_MISPREDICTED */
    STALL(0x002c, SEQUENCED),               /* MICROCODE_CYCLES */
    STALL(0x002d, FRONT_END),               /* FE_STALLED */
    EVENT(0x002e, S(INSTRUCTION)),          /* EXEC_STAGE_CYCLES */
    EVENT(0x003a, DTLB_MISS),               /* LONG_DATA_PAGE_WALK */
    EVENT(0x003b, S(FETCH_TLB_MISS)),       /* LONG_CODE_PAGE_WALK */
    EVENT(0x10c4, S(PREFETCH_MISS)),        /* HWP_L2MISS */
    EVENT(0x10c8, S(LOAD_L2_HIT_CLEAN)),    /* L2_READ_HIT_E */
    EVENT(0x10c9, S(LOAD_L2_HIT_DIRTY)),    /* L2_READ_HIT_M */
    EVENT(0x10cb, S(LOAD_L2_MISS)),         /* L2_READ_MISS */
    EVENT(0x10cc, S(STORE_L2_HIT)),         /* L2_WRITE_HIT */
    EVENT(0x10d7, S(L2_WRITE_BACK)),        /* L2_VICTIM_REQ_WITH_DATA */
    EVENT(0x10f6, S(LOAD_L2_MISS)),         /* L2_DATA_READ_MISS_MEM_FILL */
    EVENT(0x10f7, S(STORE_L2_MISS)),        /* L2_DATA_WRITE_MISS_MEM_FILL */
    EVENT(0x2000, S(VECTOR_LOAD)),          /* VPU_DATA_READ */
    EVENT(0x2001, S(VECTOR_STORE)),         /* VPU_DATA_WRITE */
    EVENT(0x2003, S(VECTOR_LOAD_MISS)),     /* VPU_DATA_READ_MISS */
    EVENT(0x2004, S(VECTOR_STORE_MISS)),    /* VPU_DATA_WRITE_MISS */
    STALL(0x2005, S(VECTOR_DIVIDE)),        /* VPU_STALL_REG */
    EVENT(0x2016, VECTOR),                  /* VPU_INSTRUCTIONS_EXECUTED */
    EVENT(0x2017, S(VECTOR_MOVE)),          /* the same in the V pipe */
    { 0x2018, .signals = VECTOR,            /* VPU_ELEMENTS_ACTIVE */
      .weight = ELEMENTS_PER_VECTOR },
};

/* An event that is not modelled never happens. */
static PhiEvent find_event(const PhiEvent *events, size_t count, uint16_t code)
{
    for (size_t i = 0; i < count; i++) {
        if (events[i].code == code) {
            return events[i];
        }
    }
    return (PhiEvent) { .code = code };
}

PhiEvent phi_general_event(const PhiState *phi, uint16_t code)
{
    PhiEvent event;

    if (phi->knc) {
        return find_event(knc_events, ARRAY_SIZE(knc_events), code);
    }
    if (extract32(code, 0, 8) != KNL_BRANCH_MISSES) {
        return find_event(knl_events, ARRAY_SIZE(knl_events), code);
    }
    /* BR_MISP_RETIRED has the umasks of BR_INST_RETIRED. */
    event = phi_general_event(phi, deposit32(code, 0, 8, KNL_BRANCHES));
    event.signals &= PHI_MISPREDICTED;
    return event;
}

PhiEvent phi_fixed_event(unsigned index)
{
    static const PhiEvent events[PHI_FIXED_COUNTERS] = {
        EVENT(0, S(INSTRUCTION)),
        CLOCK(0, PHI_CYCLES_PER_STEP),
        CLOCK(0, REFERENCE_CYCLES_PER_STEP),
    };

    return events[index];
}

bool phi_counter_can_count(const PhiState *phi, unsigned index, uint64_t select)
{
    unsigned umask = FIELD_EX64(select, SELECT, UMASK);

    if (phi->knc) {
        return index == 0 || umask != KNC_UMASK_L2;
    }
    return !phi->guesses[PHI_OFFCORE_TIED] ||
           extract64(select, 0, 8) != KNL_OFFCORE || umask == BIT(index);
}
