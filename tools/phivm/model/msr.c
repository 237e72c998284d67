/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: route RDMSR and WRMSR
 */
#include "qemu/osdep.h"
#include "core.h"
#include "uncore.h"
#include "tcg/helper-tcg.h"

/* The model's own. */
#define MSR_FAULT_SWITCH    0x50484900
#define MSR_TRACE_MARK      0x50484901

/* A Xeon Phi 7210's: among others, a PMU with PEBS is available. */
#define KNL_MISC_ENABLE     0x850088

/* Where either chip has its PMU, with the addresses that a slip would hit. */
static bool near_core_pmu(uint32_t msr)
{
    switch (msr) {
    case 0x20 ... 0x2f:
    case 0xc1 ... 0xc8:
    case 0x186 ... 0x197:
    case 0x1a5 ... 0x1a9:
    case 0x1c8 ... 0x1c9:
    case 0x1d9:
    case 0x309 ... 0x310:
    case 0x345:
    case 0x38d ... 0x396:
    case 0x3f1 ... 0x3f7:
    case 0x4c1 ... 0x4c8:
    case 0x600:
    case 0x680 ... 0x6df:
        return true;
    }
    return false;
}

static bool near_uncore(uint32_t msr)
{
    return (msr >= 0x700 && msr <= 0x73f) || (msr >= 0xe00 && msr <= 0xfff);
}

static bool model_msr(PhiState *phi, PhiAccess *access)
{
    switch (access->address) {
    case MSR_FAULT_SWITCH:
        if (access->write) {
            qatomic_set(&phi->faults.switched_on, access->value != 0);
        }
        access->value = qatomic_read(&phi->faults.switched_on);
        return true;
    case MSR_TRACE_MARK:
        if (access->write) {
            phi_trace(phi, "mark", "-", access->value, "mark");
        }
        return true;
    }
    return false;
}

static bool route(PhiThread *thread, PhiAccess *access, uintptr_t retaddr)
{
    PhiState *phi = thread->phi;
    bool found;

    if (phi_msr_faults(phi, access->address)) {
        access->name = "fault";
        phi_access_done(access);
        raise_exception_ra(thread->env, EXCP0D_GPF, retaddr);
    }

    if (near_core_pmu(access->address)) {
        found = phi_core_msr(thread, access);
    } else if (near_uncore(access->address)) {
        found = phi->uncore && phi_uncore_msr(phi->uncore, access);
    } else {
        return model_msr(phi, access) || phi_energy_msr(phi, access);
    }
    if (!found) {
        phi_stray(access);
    }
    phi_access_done(access);
    if (access->refused) {
        raise_exception_ra(thread->env, EXCP0D_GPF, retaddr);
    }
    return true;
}

static PhiAccess msr_access(CPUX86State *env, bool write, uint64_t value)
{
    return (PhiAccess) {
        .phi = env->phi.thread->phi,
        .write = write,
        .devfn = -1,
        .address = env->regs[R_ECX],
        .value = value,
        .index = PHI_NO_INDEX,
    };
}

bool phi_rdmsr(CPUX86State *env, uintptr_t retaddr)
{
    PhiAccess access;

    if (!env->phi.thread) {
        return false;
    }
    access = msr_access(env, false, 0);
    if (access.address == MSR_IA32_MISC_ENABLE && !access.phi->knc) {
        access.value = env->msr_ia32_misc_enable | KNL_MISC_ENABLE;
    } else if (!route(env->phi.thread, &access, retaddr)) {
        return false;
    }
    env->regs[R_EAX] = (uint32_t)access.value;
    env->regs[R_EDX] = access.value >> 32;
    return true;
}

bool phi_wrmsr(CPUX86State *env, uint64_t value, uintptr_t retaddr)
{
    PhiAccess access;

    if (!env->phi.thread) {
        return false;
    }
    access = msr_access(env, true, value);
    return route(env->phi.thread, &access, retaddr);
}
