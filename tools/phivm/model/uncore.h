/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: Knights Landing's uncore
 *
 * PhiUncore.lock covers all of it, and nests inside the big QEMU lock.
 */
#ifndef PHI_UNCORE_H
#define PHI_UNCORE_H

#include "qemu/thread.h"
#include "hw/registerfields.h"
#include "cache.h"
#include "phi.h"

#define PHI_BOX_COUNTERS        4
#define PHI_BOX_FIXED           PHI_BOX_COUNTERS    /* its index */
#define PHI_BOX_COUNTER_BITS    48
#define PHI_BOX_COUNTER_MASK    MAKE_64BIT_MASK(0, PHI_BOX_COUNTER_BITS)
#define PHI_CHA_FILTERS         2
#define PHI_CHA_STRIDE          12
#define PHI_QUEUE_DEPTH         64

FIELD(BOX_SELECT, EVENT, 0, 8)
FIELD(BOX_SELECT, UMASK, 8, 8)
FIELD(BOX_SELECT, PCU_OCCUPANCY, 14, 2)
FIELD(BOX_SELECT, QUEUE_RESET, 16, 1)
FIELD(BOX_SELECT, CLEAR, 17, 1)
FIELD(BOX_SELECT, EDGE, 18, 1)
FIELD(BOX_SELECT, THREAD_FILTER, 19, 1)
FIELD(BOX_SELECT, OVERFLOW, 20, 1)
FIELD(BOX_SELECT, ENABLE, 22, 1)
FIELD(BOX_SELECT, INVERT, 23, 1)
FIELD(BOX_SELECT, THRESHOLD, 24, 8)
FIELD(BOX_SELECT, PCU_OCCUPANCY_INVERT, 30, 1)
FIELD(BOX_SELECT, PCU_OCCUPANCY_EDGE, 31, 1)

FIELD(BOX_CONTROL, CLEAR_SELECTS, 0, 1)
FIELD(BOX_CONTROL, CLEAR_COUNTERS, 1, 1)
FIELD(BOX_CONTROL, FREEZE, 8, 1)
FIELD(BOX_CONTROL, FREEZE_ENABLE, 16, 1)

FIELD(FILTER0, THREAD, 0, 9)
FIELD(FILTER0, LINK, 12, 1)
FIELD(FILTER0, STATE_S, 18, 1)
FIELD(FILTER0, STATE_E, 19, 1)
FIELD(FILTER0, STATE_H, 20, 1)

FIELD(FILTER1, REMOTE, 0, 1)
FIELD(FILTER1, LOCAL, 1, 1)
FIELD(FILTER1, ALL_OPCODES, 3, 1)
FIELD(FILTER1, CACHEABLE, 4, 1)
FIELD(FILTER1, NOT_CACHEABLE, 5, 1)
FIELD(FILTER1, OPCODE0, 9, 10)
FIELD(FILTER1, OPCODE1, 19, 10)
FIELD(FILTER1, OPCODE_CLASS, 29, 3)

/* In the order of their bits in the global status. */
typedef enum PhiBoxKind {
    PHI_UBOX,
    PHI_PCU,
    PHI_CHA,
    PHI_IMC_UCLK,
    PHI_IMC,
    PHI_EDC_UCLK,
    PHI_EDC_ECLK,
    PHI_M2PCIE,
    PHI_IRP,
    PHI_BOX_KINDS
} PhiBoxKind;

/* What a box sees happen. */
typedef enum PhiAction {
    PHI_READ            = 1 << 0,
    PHI_READ_TO_OWN     = 1 << 1,
    PHI_WRITE_BACK      = 1 << 2,
    PHI_LANE0           = 1 << 3,   /* and three more: the way round the ring */
    PHI_LOOKUP0         = 1 << 7,   /* and three more, in PhiLookup's order */
    /* Four each: up or left, even and odd; down or right, even and odd. */
    PHI_DATA_VERTICAL0  = 1 << 11,
    PHI_DATA_HORIZONTAL0 = 1 << 15,
} PhiAction;

#define PHI_LANES 4

typedef struct PhiRequest {
    PhiAction action;
    uint64_t line;
    unsigned cpu;               /* its APIC ID */
    uint64_t cycle;             /* on that CPU's own clock */
} PhiRequest;

typedef enum PhiFilter {
    PHI_FILTER_NONE,
    PHI_FILTER_STATE,
    PHI_FILTER_OPCODE,
} PhiFilter;

typedef struct PhiBoxEvent {
    unsigned actions;           /* any of these ... */
    unsigned cycles;            /* ... adds 1 for so many cycles */
    PhiFilter filter;
    bool clock;                 /* instead: 1 in every cycle */
    bool thread_filter;
} PhiBoxEvent;

/* Addresses are box 0's MSRs, or config offsets; 0 where there is none. */
typedef struct PhiBoxType {
    const char *name;
    unsigned boxes;
    unsigned counters;
    unsigned mhz;
    uint16_t pci_id;
    bool express;               /* it has a PCI Express capability */
    uint8_t devfn[8];
    uint16_t control;
    uint16_t status;
    uint16_t select;
    uint16_t counter;
    uint16_t filter;
    uint16_t fixed_control;
    uint16_t fixed;
    uint32_t fixed_enable;
    uint32_t select_bits;
    unsigned threshold_bits;
    unsigned first_status_bit;  /* in the global status ... */
    unsigned boxes_per_bit;     /* ... which a controller's channels share */
} PhiBoxType;

/* The latest arrivals of one CPU, from which occupancy follows. */
typedef struct PhiQueue {
    unsigned cpu;
    uint64_t arrivals;
    uint64_t arrival[PHI_QUEUE_DEPTH];
    uint64_t full_until;        /* the threshold is met before this cycle */
} PhiQueue;

typedef struct PhiBoxCounter {
    uint64_t select;            /* or the fixed control */
    uint64_t value;
    PhiBoxEvent event;
    unsigned threshold;
    bool edge;
    bool invert;
    bool ticking;
    bool latched;               /* high_half is what the next read gets */
    uint32_t high_half;
    bool carried;               /* since its last read */
    bool seen_at_carry;         /* the low half was all ones at that time */
    uint64_t ticks_owed;        /* busy cycles, which an inverted event skips */
    PhiQueue queue;
} PhiBoxCounter;

typedef enum PhiBoxFault {
    PHI_BOX_ABSENT          = 1 << 0,
    PHI_BOX_ALL_ONES        = 1 << 1,
    PHI_BOX_SHORT_CONFIG    = 1 << 2,
} PhiBoxFault;

typedef struct PhiBox {
    PhiUncore *uncore;
    const PhiBoxType *type;
    PhiBoxKind kind;
    unsigned index;
    char *name;
    unsigned faults;

    uint64_t control;
    uint64_t status;
    uint64_t filter[PHI_CHA_FILTERS];
    PhiBoxCounter counters[PHI_BOX_COUNTERS + 1];
    uint64_t ticks;             /* of its clock, when the counters were right */
    uint64_t background_reads;  /* likewise */
    bool counting;
    bool counts_data_ring;
} PhiBox;

struct PhiUncore {
    PhiState *phi;
    QemuMutex lock;
    PhiBox *boxes;
    unsigned nr_boxes;
    PhiBox *first[PHI_BOX_KINDS];
    bool frozen;
    unsigned data_ring_boxes;   /* without any, no line need be followed */
    uint64_t status;
    PhiCache mcdram_cache;
};

/* root-bus.c */
PCIBus *phi_root_bus_new(PCIBus *bus0, uint8_t number);
void phi_root_bus_attach(PCIBus *bus0, PCIBus *bus);

/* uncore-boxes.c */
PhiUncore *phi_uncore_new(PhiState *phi);
void phi_uncore_reset(PhiUncore *uncore);
PhiBox *phi_box_named(PhiUncore *uncore, const char *name);
PhiBox *phi_box_with_msr(PhiUncore *uncore, uint32_t msr);
bool phi_uncore_request(PhiUncore *uncore, const PhiRequest *request);

/* uncore-counters.c */
void phi_box_clear_counter(PhiBox *box, PhiBoxCounter *counter);
void phi_box_sync(PhiBox *box);
void phi_box_configure(PhiBox *box);
void phi_box_count(PhiBox *box, const PhiRequest *request, unsigned actions,
                   bool cacheable);

/* uncore-events.c */
PhiBoxEvent phi_box_event(const PhiBox *box, unsigned index);
bool phi_box_can_count(const PhiBox *box, unsigned index);
bool phi_box_filters_pass(const PhiBox *box, const PhiBoxEvent *event,
                          const PhiRequest *request, bool cacheable);

/* uncore-mesh.c */
void phi_mesh_carry(PhiUncore *uncore, const PhiRequest *request, bool mcdram);

/* uncore-pci.c */
bool phi_uncore_plug(PhiUncore *uncore, Error **errp);

/* uncore-registers.c */
bool phi_box_access(PhiBox *box, PhiAccess *access);
bool phi_uncore_msr(PhiUncore *uncore, PhiAccess *access);

#endif
