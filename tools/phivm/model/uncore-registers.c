/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the uncore's registers, as MSRs or in config space
 */
#include "qemu/osdep.h"
#include "qemu/lockable.h"
#include "uncore.h"

enum {
    GLOBAL_CONTROL  = 0x700,
    GLOBAL_STATUS   = 0x701,
    GLOBAL_CONFIG   = 0x702,
};

FIELD(GLOBAL_CONTROL, RELEASE, 61, 1)
FIELD(GLOBAL_CONTROL, FREEZE, 63, 1)
#define GLOBAL_STATUS_BITS MAKE_64BIT_MASK(0, 53)

#define CONTROL_STATE   (R_BOX_CONTROL_FREEZE_MASK | \
                         R_BOX_CONTROL_FREEZE_ENABLE_MASK)
#define CONTROL_ACTIONS (R_BOX_CONTROL_CLEAR_SELECTS_MASK | \
                         R_BOX_CONTROL_CLEAR_COUNTERS_MASK)
#define SELECT_ACTIONS  (R_BOX_SELECT_CLEAR_MASK | \
                         R_BOX_SELECT_QUEUE_RESET_MASK)

static const uint64_t filter_bits[PHI_CHA_FILTERS] = {
    R_FILTER0_THREAD_MASK | R_FILTER0_LINK_MASK | R_FILTER0_STATE_S_MASK |
    R_FILTER0_STATE_E_MASK | R_FILTER0_STATE_H_MASK,

    R_FILTER1_REMOTE_MASK | R_FILTER1_LOCAL_MASK | R_FILTER1_ALL_OPCODES_MASK |
    R_FILTER1_CACHEABLE_MASK | R_FILTER1_NOT_CACHEABLE_MASK |
    R_FILTER1_OPCODE0_MASK | R_FILTER1_OPCODE1_MASK |
    R_FILTER1_OPCODE_CLASS_MASK,
};

static void status(PhiAccess *access, uint64_t *reg, uint64_t valid)
{
    if (!access->write) {
        access->value = *reg;
    } else if (access->phi->guesses[PHI_STATUS_WRITE_ZERO]) {
        *reg &= phi_valid_bits(access, valid);
    } else {
        *reg &= ~phi_valid_bits(access, valid);
    }
}

/*
 * A sticky reset holds the counters at zero. It cannot hold the selects too:
 * Linux writes one while that bit is set, and it counts on real machines.
 */
static void box_control(PhiBox *box, PhiAccess *access)
{
    phi_read_write(access, &box->control, CONTROL_STATE | CONTROL_ACTIONS);
    if (!access->write) {
        return;
    }
    for (unsigned i = 0; i < box->type->counters; i++) {
        if (FIELD_EX64(box->control, BOX_CONTROL, CLEAR_SELECTS)) {
            box->counters[i].select = 0;
        }
        if (FIELD_EX64(box->control, BOX_CONTROL, CLEAR_COUNTERS)) {
            phi_box_clear_counter(box, &box->counters[i]);
        }
    }
    if (!access->phi->guesses[PHI_BOX_RESET_STICKY]) {
        box->control &= CONTROL_STATE;
    }
}

static void event_select(PhiBox *box, PhiAccess *access)
{
    const PhiBoxType *type = box->type;
    PhiBoxCounter *counter = &box->counters[access->index];

    phi_read_write(access, &counter->select, type->select_bits |
                   MAKE_64BIT_MASK(R_BOX_SELECT_THRESHOLD_SHIFT,
                                   type->threshold_bits));
    if (!access->write) {
        return;
    }
    if (FIELD_EX64(counter->select, BOX_SELECT, CLEAR) &&
        (!access->phi->guesses[PHI_SELECT_CLEAR_MEMORY_ONLY] ||
         (type->pci_id && type->fixed))) {
        phi_box_clear_counter(box, counter);
    }
    counter->select &= ~SELECT_ACTIONS;
    counter->queue.arrivals = counter->queue.full_until = 0;

    if (FIELD_EX64(counter->select, BOX_SELECT, ENABLE) &&
        !phi_box_can_count(box, access->index)) {
        phi_illegal(access, "this counter cannot count the event");
    }
}

/*
 * A value from just before the carry. All ones is what a failed read gives, and
 * a driver would retry for that reason alone; but the count must not go back.
 */
static uint64_t before_carry(const PhiBoxCounter *counter)
{
    return deposit64(counter->value, 0, 32, 0) -
           (counter->seen_at_carry ? 1 : 2);
}

/* Reading the low half may keep the high half for the read that follows. */
static uint64_t latch(PhiBoxCounter *counter, uint64_t value, bool high)
{
    if (!high) {
        counter->high_half = value >> 32;
    } else if (counter->latched) {
        value = deposit64(value, 32, 32, counter->high_half);
    }
    counter->latched = !high;
    return value;
}

/* In config space a counter is two dwords. */
static void counter_value(PhiBox *box, PhiBoxCounter *counter,
                          PhiAccess *access, uint32_t first)
{
    unsigned shift = 0, width = PHI_BOX_COUNTER_BITS;
    uint64_t value = counter->value;

    if (box->type->pci_id) {
        bool high = (access->address - first) & 4;

        shift = high ? 32 : 0;
        width = high ? PHI_BOX_COUNTER_BITS - 32 : 32;
        access->suffix = high ? ".high" : ".low";

        /* Hold the carry back, so that it falls between two reads. */
        if (counter->carried && !access->write && access->phi->faults.carry) {
            value = before_carry(counter);
        }
        if (!access->write && access->phi->guesses[PHI_PCI_COUNTER_LATCHED]) {
            value = latch(counter, value, high);
        }
    }
    counter->carried = false;

    if (access->write) {
        uint64_t bits = phi_valid_bits(access, MAKE_64BIT_MASK(0, width));

        counter->value = deposit64(value, shift, width, bits);
        if (!counter->value) {
            phi_box_clear_counter(box, counter);
        }
    } else {
        access->value = extract64(value, shift, width);
    }
    counter->seen_at_carry = (uint32_t)counter->value == UINT32_MAX;
}

static bool box_register(PhiBox *box, PhiAccess *access)
{
    const PhiBoxType *type = box->type;
    PhiBoxCounter *fixed = &box->counters[PHI_BOX_FIXED];
    unsigned base = box->kind == PHI_CHA ? box->index * PHI_CHA_STRIDE : 0;
    unsigned narrow = type->pci_id ? 4 : 1, wide = type->pci_id ? 8 : 1;

#define ADDRESS(reg) (type->reg ? base + type->reg : 0)
    if (phi_decode_array(access, "counter", ADDRESS(counter), type->counters,
                         wide)) {
        counter_value(box, &box->counters[access->index], access,
                      type->counter);
    } else if (phi_decode_array(access, "select", ADDRESS(select),
                                type->counters, narrow)) {
        event_select(box, access);
    } else if (phi_decode(access, "control", ADDRESS(control))) {
        box_control(box, access);
    } else if (phi_decode(access, "status", ADDRESS(status))) {
        status(access, &box->status, MAKE_64BIT_MASK(0, type->counters));
    } else if (phi_decode_array(access, "filter", ADDRESS(filter),
                                PHI_CHA_FILTERS, narrow)) {
        phi_read_write(access, &box->filter[access->index],
                       filter_bits[access->index]);
    } else if (phi_decode(access, "fixed_control", ADDRESS(fixed_control))) {
        phi_read_write(access, &fixed->select, type->fixed_enable);
    } else if (phi_decode_array(access, "fixed", ADDRESS(fixed), 1, wide)) {
        access->index = PHI_NO_INDEX;
        counter_value(box, fixed, access, type->fixed);
    } else {
        return false;
    }
#undef ADDRESS
    return true;
}

/* Returns false if the box has no register at this address. */
bool phi_box_access(PhiBox *box, PhiAccess *access)
{
    QEMU_LOCK_GUARD(&box->uncore->lock);

    access->box = box->name;
    phi_box_sync(box);
    if (!box_register(box, access)) {
        return false;
    }
    if (access->write) {
        phi_box_configure(box);
    }
    return true;
}

static void global_control(PhiUncore *uncore, PhiAccess *access)
{
    bool shown = !uncore->phi->guesses[PHI_GLOBAL_FREEZE_HIDDEN];
    uint64_t value = uncore->frozen && shown ? R_GLOBAL_CONTROL_FREEZE_MASK : 0;

    phi_read_write(access, &value, R_GLOBAL_CONTROL_FREEZE_MASK |
                                   R_GLOBAL_CONTROL_RELEASE_MASK);
    if (FIELD_EX64(value, GLOBAL_CONTROL, FREEZE)) {
        uncore->frozen = true;
    } else if (FIELD_EX64(value, GLOBAL_CONTROL, RELEASE)) {
        uncore->frozen = false;
    }
}

static bool global_register(PhiUncore *uncore, PhiAccess *access)
{
    QEMU_LOCK_GUARD(&uncore->lock);

    for (unsigned i = 0; i < uncore->nr_boxes; i++) {
        phi_box_sync(&uncore->boxes[i]);
    }
    if (phi_decode(access, "control", GLOBAL_CONTROL)) {
        global_control(uncore, access);
    } else if (phi_decode(access, "status", GLOBAL_STATUS)) {
        status(access, &uncore->status, GLOBAL_STATUS_BITS);
    } else if (phi_decode(access, "config", GLOBAL_CONFIG)) {
        phi_read_only(access, uncore->phi->guesses[PHI_CHA_COUNT_ENABLED]
                              ? uncore->phi->enabled_tiles
                              : uncore->first[PHI_CHA]->type->boxes);
    } else {
        return false;
    }
    return true;
}

bool phi_uncore_msr(PhiUncore *uncore, PhiAccess *access)
{
    PhiBox *box = phi_box_with_msr(uncore, access->address);

    if (box) {
        return phi_box_access(box, access);
    }
    if (access->address > GLOBAL_CONFIG) {
        return false;
    }
    access->box = "global";
    return global_register(uncore, access);
}
