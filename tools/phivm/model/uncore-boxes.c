/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: which boxes there are, and which a request passes
 *
 * The addresses are those on which Linux, LIKWID and Intel's PCM agree. The
 * clocks and the interleaving are invented.
 */
#include "qemu/osdep.h"
#include "qemu/lockable.h"
#include "hw/pci/pci.h"
#include "uncore.h"

#define MESH_MHZ            1700
#define MCDRAM_CACHE_WAYS   16

#define OPEN_FILTER0        (R_FILTER0_STATE_S_MASK | R_FILTER0_STATE_E_MASK | \
                             R_FILTER0_STATE_H_MASK)
#define OPEN_FILTER1        (STALE_FILTER1 | R_FILTER1_CACHEABLE_MASK | \
                             R_FILTER1_ALL_OPCODES_MASK)

/* What the boxes-running fault leaves behind. */
#define STALE_COUNT         0x123456789aull
#define STALE_FILTER0       R_FILTER0_THREAD_MASK
#define STALE_FILTER1       (R_FILTER1_REMOTE_MASK | R_FILTER1_LOCAL_MASK | \
                             R_FILTER1_NOT_CACHEABLE_MASK)

#define SELECT_COMMON \
    (R_BOX_SELECT_EVENT_MASK | R_BOX_SELECT_CLEAR_MASK | \
     R_BOX_SELECT_EDGE_MASK | R_BOX_SELECT_OVERFLOW_MASK | \
     R_BOX_SELECT_ENABLE_MASK | R_BOX_SELECT_INVERT_MASK)
#define SELECT_PLAIN (SELECT_COMMON | R_BOX_SELECT_UMASK_MASK)

/* The memory boxes differ only in where their registers are. */
#define MEMORY_BOX(base, fixed_offset) \
    .counters = 4, .counter = (base), .select = (base) + 0x20, \
    .control = (base) + 0x30, .status = (base) + 0x34, \
    .fixed = (base) + (fixed_offset), \
    .fixed_control = (base) + (fixed_offset) + 8, .fixed_enable = BIT(0), \
    .select_bits = SELECT_PLAIN, .threshold_bits = 8

#define EDC_FUNCTIONS(slot, fn) { \
    PCI_DEVFN(slot, fn), PCI_DEVFN(slot + 1, fn), PCI_DEVFN(slot + 2, fn), \
    PCI_DEVFN(slot + 3, fn), PCI_DEVFN(slot + 4, fn), PCI_DEVFN(slot + 5, fn), \
    PCI_DEVFN(slot + 6, fn), PCI_DEVFN(slot + 7, fn) }

static const PhiBoxType box_types[PHI_BOX_KINDS] = {
    [PHI_UBOX] = {
        .name = "ubox", .boxes = 1, .counters = 2, .mhz = MESH_MHZ,
        .fixed_control = 0x703, .fixed = 0x704, .select = 0x705,
        .status = 0x708, .counter = 0x709,
        .fixed_enable = R_BOX_SELECT_ENABLE_MASK,
        .select_bits = SELECT_PLAIN | R_BOX_SELECT_THREAD_FILTER_MASK,
        .threshold_bits = 5, .first_status_bit = 1, .boxes_per_bit = 1,
    },
    [PHI_PCU] = {
        .name = "pcu", .boxes = 1, .counters = 4, .mhz = 800,
        .control = 0x710, .select = 0x711, .counter = 0x717,
        .select_bits = SELECT_COMMON | R_BOX_SELECT_PCU_OCCUPANCY_MASK |
                       R_BOX_SELECT_THREAD_FILTER_MASK |
                       R_BOX_SELECT_PCU_OCCUPANCY_INVERT_MASK |
                       R_BOX_SELECT_PCU_OCCUPANCY_EDGE_MASK,
        .threshold_bits = 6, .first_status_bit = 2, .boxes_per_bit = 1,
    },
    [PHI_CHA] = {
        .name = "cha", .boxes = 38, .counters = 4, .mhz = MESH_MHZ,
        .control = 0xe00, .select = 0xe01, .filter = 0xe05, .status = 0xe07,
        .counter = 0xe08,
        .select_bits = SELECT_PLAIN | R_BOX_SELECT_QUEUE_RESET_MASK |
                       R_BOX_SELECT_THREAD_FILTER_MASK,
        .threshold_bits = 8, .first_status_bit = 3, .boxes_per_bit = 1,
    },
    [PHI_IMC_UCLK] = {
        .name = "imc_uclk", .boxes = 2, .mhz = MESH_MHZ, .pci_id = 0x7841,
        .devfn = { PCI_DEVFN(10, 0), PCI_DEVFN(11, 0) }, .express = true,
        MEMORY_BOX(0x400, 0x4c), .first_status_bit = 41, .boxes_per_bit = 1,
    },
    [PHI_IMC] = {
        .name = "imc", .boxes = 6, .mhz = 1200, .pci_id = 0x7843,
        .devfn = { PCI_DEVFN(8, 2), PCI_DEVFN(8, 3), PCI_DEVFN(8, 4),
                   PCI_DEVFN(9, 2), PCI_DEVFN(9, 3), PCI_DEVFN(9, 4) },
        .express = true,
        MEMORY_BOX(0xb00, 0x3c), .first_status_bit = 41, .boxes_per_bit = 3,
    },
    [PHI_EDC_UCLK] = {
        .name = "edc_uclk", .boxes = 8, .mhz = MESH_MHZ, .pci_id = 0x7833,
        .devfn = EDC_FUNCTIONS(15, 0),
        MEMORY_BOX(0x400, 0x4c), .first_status_bit = 43, .boxes_per_bit = 1,
    },
    [PHI_EDC_ECLK] = {
        .name = "edc_eclk", .boxes = 8, .mhz = 900, .pci_id = 0x7835,
        .devfn = EDC_FUNCTIONS(24, 2), .express = true,
        MEMORY_BOX(0xa00, 0x3c), .first_status_bit = 43, .boxes_per_bit = 1,
    },
    [PHI_M2PCIE] = {
        .name = "m2pcie", .boxes = 1, .counters = 4, .mhz = MESH_MHZ,
        .pci_id = 0x7817, .devfn = { PCI_DEVFN(12, 1) },
        .counter = 0xa0, .select = 0xd8, .control = 0xf4, .status = 0xf8,
        .select_bits = SELECT_PLAIN,
        .threshold_bits = 8, .first_status_bit = 51, .boxes_per_bit = 1,
    },
    [PHI_IRP] = {
        .name = "irp", .boxes = 1, .counters = 2, .mhz = MESH_MHZ,
        .pci_id = 0x7814, .devfn = { PCI_DEVFN(5, 6) }, .express = true,
        .counter = 0xa0, .select = 0xd8, .control = 0xf0, .status = 0xf4,
        .select_bits = SELECT_PLAIN | R_BOX_SELECT_QUEUE_RESET_MASK,
        .threshold_bits = 8, .first_status_bit = 52, .boxes_per_bit = 1,
    },
};

PhiUncore *phi_uncore_new(PhiState *phi)
{
    PhiUncore *uncore = g_new0(PhiUncore, 1);
    PhiBox *box;

    uncore->phi = phi;
    qemu_mutex_init(&uncore->lock);
    for (PhiBoxKind kind = 0; kind < PHI_BOX_KINDS; kind++) {
        uncore->nr_boxes += box_types[kind].boxes;
    }
    box = uncore->boxes = g_new0(PhiBox, uncore->nr_boxes);

    for (PhiBoxKind kind = 0; kind < PHI_BOX_KINDS; kind++) {
        const PhiBoxType *type = &box_types[kind];

        uncore->first[kind] = box;
        for (unsigned i = 0; i < type->boxes; i++, box++) {
            box->uncore = uncore;
            box->type = type;
            box->kind = kind;
            box->index = i;
            box->name = type->boxes == 1
                        ? g_strdup(type->name)
                        : g_strdup_printf("%s_%u", type->name, i);
        }
    }
    return uncore;
}

static void leave_running(PhiBox *box)
{
    for (unsigned i = 0; i < box->type->counters; i++) {
        box->counters[i].select = R_BOX_SELECT_ENABLE_MASK;
        box->counters[i].value = STALE_COUNT;
    }
    box->counters[PHI_BOX_FIXED].select = box->type->fixed_enable;
    box->counters[PHI_BOX_FIXED].value = STALE_COUNT;
    box->filter[0] = STALE_FILTER0;
    box->filter[1] = STALE_FILTER1;
}

static void box_reset(PhiBox *box, const PhiFaults *faults)
{
    phi_box_sync(box);
    box->control = box->status = 0;
    memset(box->filter, 0, sizeof(box->filter));
    memset(box->counters, 0, sizeof(box->counters));
    for (unsigned i = 0; i < ARRAY_SIZE(box->counters); i++) {
        phi_box_clear_counter(box, &box->counters[i]);
    }
    if (box->uncore->phi->guesses[PHI_CHA_FILTERS_START_OPEN]) {
        box->filter[0] = OPEN_FILTER0;
        box->filter[1] = OPEN_FILTER1;
    }
    if (faults->boxes_running) {
        leave_running(box);
    }
    if (faults->boxes_frozen && box->type->control) {
        box->control = R_BOX_CONTROL_FREEZE_MASK |
                       R_BOX_CONTROL_FREEZE_ENABLE_MASK;
    }
    phi_box_configure(box);
}

void phi_uncore_reset(PhiUncore *uncore)
{
    PhiState *phi = uncore->phi;

    QEMU_LOCK_GUARD(&uncore->lock);
    for (unsigned i = 0; i < uncore->nr_boxes; i++) {
        box_reset(&uncore->boxes[i], &phi->faults);
    }
    uncore->frozen = phi->faults.global_freeze;
    uncore->status = 0;
    if (phi->mcdram_cache_size) {
        phi_cache_reset(&uncore->mcdram_cache,
                        phi->mcdram_cache_size >> PHI_LINE_BITS,
                        MCDRAM_CACHE_WAYS);
    }
}

PhiBox *phi_box_named(PhiUncore *uncore, const char *name)
{
    for (unsigned i = 0; i < uncore->nr_boxes; i++) {
        if (g_str_equal(uncore->boxes[i].name, name)) {
            return &uncore->boxes[i];
        }
    }
    return NULL;
}

PhiBox *phi_box_with_msr(PhiUncore *uncore, uint32_t msr)
{
    for (PhiBoxKind kind = PHI_UBOX; kind <= PHI_CHA; kind++) {
        const PhiBoxType *type = &box_types[kind];
        uint32_t first = type->control ?: type->fixed_control;
        uint32_t span = type->counter + type->counters - first;

        if (msr - first < span * type->boxes) {
            return uncore->first[kind] + (msr - first) / span;
        }
    }
    return NULL;
}

/* Consecutive lines go to consecutive boxes. */
static void count_at(PhiUncore *uncore, PhiBoxKind kind,
                     const PhiRequest *request, unsigned actions,
                     bool cacheable)
{
    PhiBox *box = uncore->first[kind] + request->line % box_types[kind].boxes;

    phi_box_count(box, request, actions, cacheable);
}

/* Returns whether MCDRAM had the line. A write-back needs no fill. */
static bool through_mcdram_cache(PhiUncore *uncore, const PhiRequest *request)
{
    bool write = request->action == PHI_WRITE_BACK;
    PhiLookup lookup = phi_cache_access(&uncore->mcdram_cache, request->line,
                                        write);

    count_at(uncore, PHI_EDC_ECLK, request, request->action, true);
    if (!write) {
        count_at(uncore, PHI_EDC_UCLK, request, PHI_LOOKUP0 << lookup, true);
        if (phi_missed(lookup)) {
            count_at(uncore, PHI_IMC, request, PHI_READ, true);
            count_at(uncore, PHI_EDC_ECLK, request, PHI_WRITE_BACK, true);
        }
    }
    if (lookup == PHI_MISS_DIRTY) {
        /* The victim's channel is taken to be that of the new line. */
        count_at(uncore, PHI_IMC, request, PHI_WRITE_BACK, true);
    }
    return !phi_missed(lookup);
}

/* Counts a request from a core. Returns whether MCDRAM served it. */
bool phi_uncore_request(PhiUncore *uncore, const PhiRequest *request)
{
    PhiState *phi = uncore->phi;
    bool mcdram = phi->mcdram_base &&
                  request->line >= phi->mcdram_base >> PHI_LINE_BITS;
    bool cacheable = phi->mcdram_cache_size && !mcdram;
    unsigned lane = request->line / box_types[PHI_CHA].boxes % PHI_LANES;

    QEMU_LOCK_GUARD(&uncore->lock);
    count_at(uncore, PHI_CHA, request, request->action | PHI_LANE0 << lane,
             cacheable);
    if (uncore->data_ring_boxes) {
        phi_mesh_carry(uncore, request, mcdram || cacheable);
    }
    if (cacheable) {
        return through_mcdram_cache(uncore, request);
    }
    count_at(uncore, mcdram ? PHI_EDC_ECLK : PHI_IMC, request, request->action,
             false);
    return mcdram;
}
