/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: the helpers that translated code calls
 */
#include "qemu/osdep.h"
#include "core.h"
#include "exec/cpu_ldst.h"
#include "exec/exec-all.h"
#include "exec/helper-proto.h"
#include "exec/tlb-common.h"
#include "tcg/helper-tcg.h"

#define RDPMC_FIXED         BIT(30)
#define PAUSES_PER_YIELD    64

static bool deadline_reached(CPUX86State *env, int ring)
{
    return phi_steps(env, ring) >= env->phi.deadline[ring];
}

/* Runs before the first instruction of a block, when all state is in env. */
void helper_phi_deadline(CPUX86State *env)
{
    PhiThread *thread = env->phi.thread;

    if (!deadline_reached(env, PHI_RING_KERNEL) &&
        !deadline_reached(env, PHI_RING_USER)) {
        return;
    }
    if (phi_counters_sync(thread)) {
        cpu_loop_exit(env_cpu(env));
    }
}

void helper_phi_fetch(CPUX86State *env, target_ulong line)
{
    env->phi.fetched_line = line;
    phi_memory_fetch(env->phi.thread, line);
}

/* Follows the access, which has left the page in the softmmu TLB. */
static inline QEMU_ALWAYS_INLINE void
data_access(CPUX86State *env, target_ulong address, int access, bool write)
{
    int mmu_idx = access & ~(PHI_ACCESS_VECTOR | PHI_ACCESS_STREAMING);
    PhiThread *thread = env->phi.thread;
    CPUTLB *tlb = &env_cpu(env)->neg.tlb;
    uintptr_t index = address >> TARGET_PAGE_BITS &
                      tlb->f[mmu_idx].mask >> CPU_TLB_ENTRY_BITS;
    CPUTLBEntry *entry = &tlb->f[mmu_idx].table[index];
    target_ulong page = write ? entry->addr_write : entry->addr_read;
    hwaddr physical;
    bool missed = false;

    if ((page & (TARGET_PAGE_MASK | TLB_INVALID_MASK | TLB_MMIO)) !=
        (address & TARGET_PAGE_MASK)) {
        return;
    }
    physical = tlb->d[mmu_idx].fulltlb[index].phys_addr |
               (address & ~TARGET_PAGE_MASK);
    thread->data_address = address;

    if (write && (access & PHI_ACCESS_STREAMING)) {
        phi_memory_stream(thread, physical);
    } else if (phi_cache_is_latest(&thread->l1d, physical >> PHI_LINE_BITS,
                                   write) &&
               phi_cache_is_latest(&thread->dtlb, address >> TARGET_PAGE_BITS,
                                   false)) {
        phi_count(env, write ? PHI_STORE : PHI_LOAD_L1_HIT, 1);
    } else if (write) {
        missed = phi_memory_store(thread, address, physical);
    } else {
        missed = phi_memory_load(thread, address, physical);
    }
    if (access & PHI_ACCESS_VECTOR) {
        phi_count(env, write ? PHI_VECTOR_STORE : PHI_VECTOR_LOAD, 1);
        phi_count(env, write ? PHI_VECTOR_STORE_MISS : PHI_VECTOR_LOAD_MISS,
                  missed);
    }
}

void helper_phi_load(CPUX86State *env, target_ulong address, int access)
{
    data_access(env, address, access, false);
}

void helper_phi_store(CPUX86State *env, target_ulong address, int access)
{
    data_access(env, address, access, true);
}

void helper_phi_clflush(CPUX86State *env, target_ulong address, int mmu_idx)
{
    CPUTLBEntryFull *page;
    void *host;

    if (!(probe_access_full(env, address, 0, MMU_DATA_LOAD, mmu_idx, true,
                            &host, &page, 0) & TLB_INVALID_MASK)) {
        phi_memory_flush(env->phi.thread,
                         page->phys_addr | (address & ~TARGET_PAGE_MASK));
    }
}

void helper_phi_branch(CPUX86State *env, target_ulong target, int signal)
{
    phi_lbr_record(env->phi.thread, signal, target);
}

/*
 * A Xeon Phi has far more CPUs than the host. One that spins must let the one
 * that it waits for run, or each wait lasts a time slice for every spinner.
 */
void phi_pause(CPUX86State *env)
{
    PhiThread *thread = env->phi.thread;

    if (thread && ++thread->pauses % PAUSES_PER_YIELD == 0) {
        g_thread_yield();
    }
}

void helper_phi_rdpmc(CPUX86State *env)
{
    PhiThread *thread = env->phi.thread;
    uint32_t ecx = env->regs[R_ECX];
    bool fixed = (ecx & RDPMC_FIXED) && !thread->phi->knc;
    uint32_t index = fixed ? ecx - RDPMC_FIXED : ecx;
    uint64_t value;

    if (index >= (fixed ? PHI_FIXED_COUNTERS : PHI_GENERAL_COUNTERS) ||
        ((env->hflags & HF_CPL_MASK) && !(env->cr[4] & CR4_PCE_MASK))) {
        raise_exception_ra(env, EXCP0D_GPF, GETPC());
    }
    phi_counters_sync(thread);
    value = thread->counters[index + (fixed ? PHI_GENERAL_COUNTERS : 0)].value;
    env->regs[R_EAX] = (uint32_t)value;
    env->regs[R_EDX] = value >> 32;

    if (thread->phi->trace) {
        g_autofree char *address = g_strdup_printf("0x%x", ecx);
        g_autofree char *name = g_strdup_printf("%s%u",
                                                fixed ? "fixed" : "counter",
                                                index);

        phi_trace(thread->phi, "rdpmc", address, value, name);
    }
}
