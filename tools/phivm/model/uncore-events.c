/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the uncore events, their constraints and filters
 *
 * The codes are those of Intel's event list. How long a request stays in a
 * queue, its snoop-filter state and its opcode are invented.
 */
#include "qemu/osdep.h"
#include "uncore.h"

enum {
    CLOCK_TICKS             = 0x00,
    CHA_INGRESS_OCCUPANCY   = 0x11,
    CHA_INGRESS_INSERTS     = 0x13,
    CHA_COUNTER0_OCCUPANCY  = 0x1f,
    CHA_LOOKUP              = 0x34,
    CHA_TOR_INSERTS         = 0x35,
    CHA_TOR_OCCUPANCY       = 0x36,
    CHA_RING_FIRST          = 0xa6,     /* AD, AK, BL; vertical, horizontal */
    CHA_DATA_VERTICAL       = 0xaa,
    CHA_DATA_HORIZONTAL     = 0xab,
    IMC_CAS                 = 0x03,
    EDC_UCLK_ACCESS         = 0x02,
    EDC_ECLK_READ_INSERTS   = 0x01,
    EDC_ECLK_WRITE_INSERTS  = 0x02,
    M2PCIE_EGRESS_NOT_EMPTY = 0x23,
};

#define INGRESS_CYCLES      20
#define TOR_CYCLES          100

#define OPCODE_READ         0x202
#define OPCODE_READ_TO_OWN  0x200
#define OPCODE_WRITE_BACK   0x244

#define READS               (PHI_READ | PHI_READ_TO_OWN)
#define REQUESTS            (READS | PHI_WRITE_BACK)

#define STAY(box, event, umask, actions, cycles, filter) \
    { PHI_##box, box##_##event, umask, actions, cycles, PHI_FILTER_##filter }
#define PULSE(box, event, umask, actions, filter) \
    STAY(box, event, umask, actions, 1, filter)

/* A row applies when all bits of its umask are set. Rows add up. */
static const struct {
    PhiBoxKind kind;
    uint8_t event;
    uint8_t umask;
    unsigned actions;
    unsigned cycles;
    PhiFilter filter;
} rows[] = {
    STAY(CHA, INGRESS_OCCUPANCY, 0x01, REQUESTS, INGRESS_CYCLES, NONE),
    PULSE(CHA, INGRESS_INSERTS, 0x01, REQUESTS, NONE),
    PULSE(CHA, LOOKUP, 0x03, READS, STATE),
    PULSE(CHA, LOOKUP, 0x05, PHI_WRITE_BACK, STATE),
    PULSE(CHA, LOOKUP, 0x11, REQUESTS, STATE),
    PULSE(CHA, TOR_INSERTS, 0x11, PHI_WRITE_BACK, OPCODE),
    PULSE(CHA, TOR_INSERTS, 0x21, READS, OPCODE),
    STAY(CHA, TOR_OCCUPANCY, 0x11, PHI_WRITE_BACK, TOR_CYCLES, OPCODE),
    STAY(CHA, TOR_OCCUPANCY, 0x21, READS, TOR_CYCLES, OPCODE),
    PULSE(IMC, CAS, 0x01, READS, NONE),
    PULSE(IMC, CAS, 0x02, PHI_WRITE_BACK, NONE),
    PULSE(EDC_UCLK, ACCESS, 0x01, PHI_LOOKUP0 << PHI_HIT_CLEAN, NONE),
    PULSE(EDC_UCLK, ACCESS, 0x02, PHI_LOOKUP0 << PHI_HIT_DIRTY, NONE),
    PULSE(EDC_UCLK, ACCESS, 0x04, PHI_LOOKUP0 << PHI_MISS_CLEAN, NONE),
    PULSE(EDC_UCLK, ACCESS, 0x08, PHI_LOOKUP0 << PHI_MISS_DIRTY, NONE),
    PULSE(EDC_ECLK, READ_INSERTS, 0x01, READS, NONE),
    PULSE(EDC_ECLK, WRITE_INSERTS, 0x01, PHI_WRITE_BACK, NONE),
};

bool phi_box_can_count(const PhiBox *box, unsigned index)
{
    unsigned code = FIELD_EX64(box->counters[index].select, BOX_SELECT, EVENT);

    switch (box->kind) {
    case PHI_CHA:
        if (index == 0) {
            return code != CHA_COUNTER0_OCCUPANCY;
        }
        return code != CHA_INGRESS_OCCUPANCY && code != CHA_TOR_OCCUPANCY;
    case PHI_M2PCIE:
        return index <= 1 || code != M2PCIE_EGRESS_NOT_EMPTY;
    default:
        return true;
    }
}

/* What the select of counter @index asks for. Most events never happen. */
PhiBoxEvent phi_box_event(const PhiBox *box, unsigned index)
{
    uint64_t select = box->counters[index].select;
    unsigned code = FIELD_EX64(select, BOX_SELECT, EVENT);
    unsigned umask = FIELD_EX64(select, BOX_SELECT, UMASK);
    PhiBoxEvent event = {
        .clock = code == CLOCK_TICKS,
        .thread_filter = FIELD_EX64(select, BOX_SELECT, THREAD_FILTER),
    };

    if (box->kind == PHI_CHA) {
        if (code == CHA_COUNTER0_OCCUPANCY && index != 0) {
            event = phi_box_event(box, 0);
            event.clock = false;
            return event;
        }
        if (code >= CHA_RING_FIRST && code <= CHA_DATA_HORIZONTAL) {
            event.actions = extract32(umask, 0, PHI_LANES) *
                (code == CHA_DATA_VERTICAL ? PHI_DATA_VERTICAL0 :
                 code == CHA_DATA_HORIZONTAL ? PHI_DATA_HORIZONTAL0 :
                 PHI_LANE0);
            event.cycles = 1;
        }
    }
    for (size_t i = 0; i < ARRAY_SIZE(rows); i++) {
        if (rows[i].kind == box->kind && rows[i].event == code &&
            (umask & rows[i].umask) == rows[i].umask) {
            event.actions |= rows[i].actions;
            event.cycles = rows[i].cycles;
            event.filter = rows[i].filter;
        }
    }
    return event;
}

static bool state_passes(uint64_t filter, PhiAction action)
{
    return filter & (action == PHI_READ ? R_FILTER0_STATE_S_MASK :
                     action == PHI_READ_TO_OWN ? R_FILTER0_STATE_E_MASK :
                     R_FILTER0_STATE_H_MASK);
}

/* There is one package, so every request is local. All are coherent. */
static bool opcode_passes(uint64_t filter, PhiAction action, bool cacheable)
{
    unsigned opcode = action == PHI_READ ? OPCODE_READ :
                      action == PHI_READ_TO_OWN ? OPCODE_READ_TO_OWN :
                      OPCODE_WRITE_BACK;

    if (!FIELD_EX64(filter, FILTER1, LOCAL) ||
        !(filter & (cacheable ? R_FILTER1_CACHEABLE_MASK
                              : R_FILTER1_NOT_CACHEABLE_MASK))) {
        return false;
    }
    return FIELD_EX64(filter, FILTER1, ALL_OPCODES) ||
           (!FIELD_EX64(filter, FILTER1, OPCODE_CLASS) &&
            (FIELD_EX64(filter, FILTER1, OPCODE0) == opcode ||
             FIELD_EX64(filter, FILTER1, OPCODE1) == opcode));
}

bool phi_box_filters_pass(const PhiBox *box, const PhiBoxEvent *event,
                          const PhiRequest *request, bool cacheable)
{
    const PhiState *phi = box->uncore->phi;
    unsigned ids = phi->guesses[PHI_CHA_TID_TILE] ? phi->ids_per_tile : 1;
    unsigned thread = FIELD_EX64(box->filter[0], FILTER0, THREAD);

    if (event->thread_filter && thread / ids != request->cpu / ids) {
        return false;
    }
    switch (event->filter) {
    case PHI_FILTER_STATE:
        return phi->guesses[PHI_CHA_STATE_ON_3D] ||
               state_passes(box->filter[0], request->action);
    case PHI_FILTER_OPCODE:
        return opcode_passes(box->filter[1], request->action, cacheable);
    default:
        return true;
    }
}
