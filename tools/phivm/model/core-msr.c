/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the core PMU's registers
 *
 * Knights Landing's are in the Intel SDM, volume 3, "MSRs in Intel Xeon Phi
 * processors". Knights Corner's are those on which Linux, LIKWID and PMCTrack
 * agree.
 */
#include "qemu/osdep.h"
#include "core.h"

enum {
    KNC_COUNTER0        = 0x20,
    KNC_SELECT0         = 0x28,
    KNC_SPFLT           = 0x2c,
    KNC_STATUS          = 0x2d,
    KNC_ACKNOWLEDGE     = 0x2e,
    KNC_GLOBAL_CONTROL  = 0x2f,

    KNL_COUNTER0        = 0xc1,
    KNL_SELECT0         = 0x186,
    KNL_OFFCORE0        = 0x1a6,
    KNL_DEBUG_CONTROL   = 0x1d9,
    KNL_FIXED0          = 0x309,
    KNL_CAPABILITIES    = 0x345,
    KNL_FIXED_CONTROL   = 0x38d,
    KNL_STATUS          = 0x38e,
    KNL_GLOBAL_CONTROL  = 0x38f,
    KNL_ACKNOWLEDGE     = 0x390,
    KNL_PEBS_ENABLE     = 0x3f1,
    KNL_WIDE_COUNTER0   = 0x4c1,
    KNL_DS_AREA         = 0x600,
};

FIELD(CAPABILITIES, LBR_FORMAT, 0, 6)
FIELD(CAPABILITIES, PEBS_REGISTERS, 7, 1)
FIELD(CAPABILITIES, PEBS_FORMAT, 8, 4)
FIELD(CAPABILITIES, FULL_WIDTH, 13, 1)

#define KNL_COUNTER_BITS    (R_GLOBAL_GENERAL_MASK | R_GLOBAL_FIXED_MASK)
#define KNL_STATUS_BITS     (KNL_COUNTER_BITS | R_GLOBAL_UNCORE_MASK | \
                             R_GLOBAL_BUFFER_MASK | R_GLOBAL_CHANGED_MASK)
#define KNL_DEBUG_BITS      (R_DEBUG_LBR_MASK | R_DEBUG_STEP_ON_BRANCH_MASK | \
                             R_DEBUG_BRANCH_TRACE_MASK | \
                             R_DEBUG_FREEZE_LBR_MASK | \
                             R_DEBUG_FREEZE_COUNTERS_MASK | \
                             R_DEBUG_FREEZE_IN_SMM_MASK)
#define KNL_FIXED_BITS \
    MAKE_64BIT_MASK(0, PHI_FIXED_COUNTERS * FIXED_CONTROL_BITS)
#define KNL_PEBS_BITS       BIT(0)

/* Reserved, but real chips counted with them set. */
#define OFFCORE_TOLERATED (BIT_ULL(3) | BIT_ULL(4) | BIT_ULL(33) | BIT_ULL(34))

static const uint64_t offcore_bits[PHI_OFFCORE_MSRS] = {
    0x799ffbb6e7ull | OFFCORE_TOLERATED,
    0x399ffbffe7ull | OFFCORE_TOLERATED,
};

static void counter(PhiThread *thread, PhiAccess *access, unsigned first)
{
    phi_read_write(access, &thread->counters[first + access->index].value,
                   PHI_COUNTER_MASK);
}

static void sign_extending_counter(PhiThread *thread, PhiAccess *access)
{
    uint64_t *value = &thread->counters[access->index].value;

    if (access->write) {
        *value = sextract64(access->value, 0, 32) & PHI_COUNTER_MASK;
    } else {
        access->value = *value;
    }
}

static void event_select(PhiThread *thread, PhiAccess *access, uint32_t valid)
{
    phi_read_write(access, &thread->select[access->index], valid);
    if (access->write && FIELD_EX64(access->value, SELECT, ENABLE) &&
        !phi_counter_can_count(thread->phi, access->index, access->value)) {
        phi_illegal(access, "this counter cannot count the event");
    }
}

static void acknowledge(PhiThread *thread, PhiAccess *access, uint64_t valid)
{
    if (access->write) {
        thread->status &= ~phi_valid_bits(access, valid);
    }
}

static void offcore(PhiThread *thread, PhiAccess *access)
{
    uint64_t *msr = &thread->offcore[access->index];
    uint64_t value = qatomic_read(msr);

    phi_read_write(access, &value, offcore_bits[access->index]);
    if (access->write) {
        qatomic_set(msr, value);
    }
}

/* The LBR format denies the mispredict flag, as it does on the chip. */
static uint64_t capabilities(const PhiState *phi)
{
    uint64_t value = R_CAPABILITIES_PEBS_REGISTERS_MASK;

    value = FIELD_DP64(value, CAPABILITIES, LBR_FORMAT, 1);
    value = FIELD_DP64(value, CAPABILITIES, PEBS_FORMAT, 2);
    return FIELD_DP64(value, CAPABILITIES, FULL_WIDTH, phi->full_width);
}

static bool decode_general(PhiAccess *access, const char *name, uint32_t first)
{
    return phi_decode_array(access, name, first, PHI_GENERAL_COUNTERS, 1);
}

static bool knc_msr(PhiThread *thread, PhiAccess *access)
{
    uint32_t reserved = thread->phi->guesses[PHI_KNC_SELECT_19_STORED]
                        ? 0 : R_SELECT_PIN_CONTROL_MASK;

    if (decode_general(access, "counter", KNC_COUNTER0)) {
        counter(thread, access, 0);
    } else if (decode_general(access, "select", KNC_SELECT0)) {
        event_select(thread, access, ~reserved);
    } else if (phi_decode(access, "spflt", KNC_SPFLT)) {
        phi_read_write(access, &thread->spflt,
                       R_SPFLT_COUNTERS_MASK | R_SPFLT_RUN_MASK);
    } else if (phi_decode(access, "status", KNC_STATUS)) {
        phi_read_only(access, thread->status);
    } else if (phi_decode(access, "acknowledge", KNC_ACKNOWLEDGE)) {
        acknowledge(thread, access, R_GLOBAL_GENERAL_MASK);
    } else if (phi_decode(access, "global_control", KNC_GLOBAL_CONTROL)) {
        phi_read_write(access, &thread->global_control, R_GLOBAL_GENERAL_MASK);
    } else {
        return false;
    }
    return true;
}

static bool knl_msr(PhiThread *thread, PhiAccess *access)
{
    if (decode_general(access, "counter", KNL_COUNTER0)) {
        sign_extending_counter(thread, access);
    } else if (thread->phi->full_width &&
               decode_general(access, "counter", KNL_WIDE_COUNTER0)) {
        counter(thread, access, 0);
    } else if (decode_general(access, "select", KNL_SELECT0)) {
        event_select(thread, access, UINT32_MAX);
    } else if (phi_decode_array(access, "fixed", KNL_FIXED0,
                                PHI_FIXED_COUNTERS, 1)) {
        counter(thread, access, PHI_GENERAL_COUNTERS);
    } else if (phi_decode(access, "fixed_control", KNL_FIXED_CONTROL)) {
        phi_read_write(access, &thread->fixed_control, KNL_FIXED_BITS);
    } else if (phi_decode(access, "status", KNL_STATUS)) {
        phi_read_only(access, thread->status);
    } else if (phi_decode(access, "global_control", KNL_GLOBAL_CONTROL)) {
        phi_read_write(access, &thread->global_control, KNL_COUNTER_BITS);
    } else if (phi_decode(access, "acknowledge", KNL_ACKNOWLEDGE)) {
        acknowledge(thread, access, KNL_STATUS_BITS);
    } else if (phi_decode(access, "capabilities", KNL_CAPABILITIES)) {
        phi_read_only(access, capabilities(thread->phi));
    } else if (phi_decode_array(access, "offcore", KNL_OFFCORE0,
                                PHI_OFFCORE_MSRS, 1)) {
        offcore(thread, access);
    } else if (phi_decode(access, "pebs_enable", KNL_PEBS_ENABLE)) {
        phi_read_write(access, &thread->pebs_enable, KNL_PEBS_BITS);
    } else if (phi_decode(access, "ds_area", KNL_DS_AREA)) {
        phi_read_write(access, &thread->ds_area, UINT64_MAX);
    } else if (phi_decode(access, "debug_control", KNL_DEBUG_CONTROL)) {
        phi_read_write(access, &thread->debug_control, KNL_DEBUG_BITS);
    } else {
        return phi_lbr_msr(thread, access);
    }
    return true;
}

bool phi_core_msr(PhiThread *thread, PhiAccess *access)
{
    bool found;

    phi_counters_sync(thread);
    found = (thread->phi->knc ? knc_msr : knl_msr)(thread, access);
    if (found && access->write) {
        phi_counters_configure(thread);
    }
    return found;
}
