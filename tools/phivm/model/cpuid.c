/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the CPUID leaves that TCG cannot give
 *
 * Family and model come from -cpu. The values are those of a Xeon Phi 7210.
 */
#include "qemu/osdep.h"
#include "core.h"

#define LEAF_FEATURES   0x1
#define LEAF_CACHES     0x4
#define LEAF_PMU        0xa
#define LEAF_TOPOLOGY   0xb
#define LEAF_METER      0x4f504849      /* the model's own */

FIELD(FEATURES_EBX, PACKAGE_IDS, 16, 8)

FIELD(CACHE_EAX, LEVEL, 5, 3)
FIELD(CACHE_EAX, SHARING_IDS, 14, 12)
FIELD(CACHE_EAX, CORE_IDS, 26, 6)
#define L2_SETS         1024            /* of 16 lines of 64 bytes */

/* Version 3; 2 general and 3 fixed counters of 40 bits; 7 events. */
#define KNL_PMU_EAX     0x07280203
#define KNL_PMU_EDX     0x00000503

enum { LEVEL_THREAD, LEVEL_CORE };
enum { METER_INSTRUCTIONS, METER_ACCESSES };

static uint64_t read_meter(PhiThread *thread, uint32_t which)
{
    CPUX86State *env = thread->env;

    switch (which) {
    case METER_INSTRUCTIONS:
        return env->phi.totals[PHI_RING_KERNEL][PHI_INSTRUCTION] +
               env->phi.totals[PHI_RING_USER][PHI_INSTRUCTION];
    case METER_ACCESSES:
        return qatomic_read(&thread->phi->accesses);
    }
    return 0;
}

static uint32_t cache_sharing(const PhiState *phi, uint32_t eax)
{
    unsigned level = FIELD_EX32(eax, CACHE_EAX, LEVEL);
    unsigned ids = level == 1 ? phi->ids_per_core : phi->ids_per_tile;

    eax = FIELD_DP32(eax, CACHE_EAX, SHARING_IDS, ids - 1);
    return FIELD_DP32(eax, CACHE_EAX, CORE_IDS,
                      MIN(phi->nr_ids / phi->ids_per_core, 64) - 1);
}

bool phi_cpuid(CPUX86State *env)
{
    PhiThread *thread = env->phi.thread;
    uint32_t leaf = env->regs[R_EAX], subleaf = env->regs[R_ECX];
    uint32_t eax, ebx, ecx, edx;
    PhiState *phi;

    if (!thread) {
        return false;
    }
    phi = thread->phi;
    cpu_x86_cpuid(env, leaf, subleaf, &eax, &ebx, &ecx, &edx);

    if (leaf < LEAF_METER && leaf > env->cpuid_level) {
        /* Beyond the highest leaf, which QEMU has dealt with. */
    } else if (leaf == LEAF_FEATURES) {
        ebx = FIELD_DP32(ebx, FEATURES_EBX, PACKAGE_IDS, MIN(phi->nr_ids, 255));
        ecx |= phi->knc ? 0 : CPUID_EXT_DTES64 | CPUID_EXT_PDCM;
        edx |= CPUID_HT | (phi->knc ? 0 : CPUID_DTS);
    } else if (leaf == LEAF_CACHES && eax) {
        eax = cache_sharing(phi, eax);
        ecx = FIELD_EX32(eax, CACHE_EAX, LEVEL) == 2 ? L2_SETS - 1 : ecx;
    } else if (leaf == LEAF_TOPOLOGY && subleaf <= LEVEL_CORE) {
        ebx = subleaf == LEVEL_THREAD ? phi->ids_per_core : phi->nr_ids;
        eax = ctz32(pow2ceil(ebx));
    } else if (leaf == LEAF_PMU && !phi->knc) {
        eax = KNL_PMU_EAX;
        edx = KNL_PMU_EDX;
    } else if (leaf == LEAF_METER && phi->meter) {
        uint64_t total = read_meter(thread, subleaf);

        eax = total;
        edx = total >> 32;
        ebx = ecx = 0;
    }

    env->regs[R_EAX] = eax;
    env->regs[R_EBX] = ebx;
    env->regs[R_ECX] = ecx;
    env->regs[R_EDX] = edx;
    return true;
}
