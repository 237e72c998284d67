/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: Knights Landing's last branch records
 */
#include "qemu/osdep.h"
#include "core.h"

enum {
    LBR_SELECT  = 0x1c8,
    LBR_TOP     = 0x1c9,
    LBR_FROM0   = 0x680,
    LBR_TO0     = 0x6c0,
};

/* A bit that is set suppresses. The ring is the one where the branch ends. */
FIELD(FILTER, KERNEL, 0, 1)
FIELD(FILTER, USER, 1, 1)
FIELD(FILTER, CONDITIONAL, 2, 1)
FIELD(FILTER, CALL, 3, 1)
FIELD(FILTER, INDIRECT_CALL, 4, 1)
FIELD(FILTER, RETURN, 5, 1)
FIELD(FILTER, INDIRECT_JUMP, 6, 1)
FIELD(FILTER, JUMP, 7, 1)
FIELD(FILTER, FAR, 8, 1)
#define FILTER_BITS MAKE_64BIT_MASK(0, R_FILTER_FAR_SHIFT + 1)

FIELD(FROM, MISPREDICTED, 63, 1)

static const uint16_t ring_filter[PHI_RINGS] = {
    [PHI_RING_KERNEL]       = R_FILTER_KERNEL_MASK,
    [PHI_RING_USER]         = R_FILTER_USER_MASK,
};

static const uint16_t branch_filter[PHI_SIGNALS] = {
    [PHI_JCC_TAKEN]         = R_FILTER_CONDITIONAL_MASK,
    [PHI_JCC_TAKEN_MISSED]  = R_FILTER_CONDITIONAL_MASK,
    [PHI_JUMP]              = R_FILTER_JUMP_MASK,
    [PHI_CALL]              = R_FILTER_CALL_MASK,
    [PHI_INDIRECT_JUMP]     = R_FILTER_INDIRECT_JUMP_MASK,
    [PHI_INDIRECT_CALL]     = R_FILTER_INDIRECT_CALL_MASK,
    [PHI_RETURN]            = R_FILTER_RETURN_MASK,
    [PHI_FAR_BRANCH]        = R_FILTER_FAR_MASK,
};

void phi_lbr_record(PhiThread *thread, PhiSignal branch, uint64_t target)
{
    CPUX86State *env = thread->env;
    unsigned kind = ring_filter[phi_ring(env->hflags)] | branch_filter[branch];
    bool missed = PHI_MISPREDICTED & BIT_ULL(branch);
    unsigned top = (thread->lbr_top + 1) % PHI_LBR_ENTRIES;

    if (!FIELD_EX64(thread->debug_control, DEBUG, LBR) ||
        (thread->lbr_select & kind)) {
        return;
    }
    thread->lbr_top = top;
    thread->lbr_from[top] = FIELD_DP64(env->phi.ip, FROM, MISPREDICTED, missed);
    thread->lbr_to[top] = target;
}

bool phi_lbr_msr(PhiThread *thread, PhiAccess *access)
{
    if (phi_decode(access, "lbr_select", LBR_SELECT)) {
        phi_read_write(access, &thread->lbr_select, FILTER_BITS);
    } else if (phi_decode(access, "lbr_top", LBR_TOP)) {
        phi_read_write(access, &thread->lbr_top, PHI_LBR_ENTRIES - 1);
    } else if (phi_decode_array(access, "lbr_from", LBR_FROM0,
                                PHI_LBR_ENTRIES, 1)) {
        phi_read_write(access, &thread->lbr_from[access->index], UINT64_MAX);
    } else if (phi_decode_array(access, "lbr_to", LBR_TO0,
                                PHI_LBR_ENTRIES, 1)) {
        phi_read_write(access, &thread->lbr_to[access->index], UINT64_MAX);
    } else {
        return false;
    }
    return true;
}
