/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: report the translator's loads and stores
 *
 * Included at the top of translate.c, so that the macros below stand in for
 * every operation on guest memory that it emits.
 */
#include "phi/tcg.h"

/* Whether the block that this thread is translating has PHI_TB_MEMORY. */
static __thread bool phi_watch_memory;

/* The PHI_ACCESS_ bits of the instruction. */
static __thread int phi_access_kind;

/* A load may overwrite its own address. */
static TCGv gen_phi_keep_address(TCGv address)
{
    TCGv kept = NULL;

    if (phi_watch_memory) {
        kept = tcg_temp_new();
        tcg_gen_mov_tl(kept, address);
    }
    return kept;
}

static void gen_phi_report(TCGv kept, int mmu_idx, int prot)
{
    if (!kept) {
        return;
    }
    mmu_idx |= phi_access_kind;
    if (prot & PAGE_READ) {
        gen_helper_phi_load(tcg_env, kept, tcg_constant_i32(mmu_idx));
    }
    if (prot & PAGE_WRITE) {
        gen_helper_phi_store(tcg_env, kept, tcg_constant_i32(mmu_idx));
    }
}

/* The report comes second: an access that faults is not counted. */
#define PHI_WATCH(prot, address, mmu_idx, operation) do {   \
        TCGv kept_ = gen_phi_keep_address(address);         \
        operation;                                          \
        gen_phi_report(kept_, mmu_idx, prot);               \
    } while (0)

#define PHI_PLAIN(prot, gen, value, address, mmu_idx, memop) \
    PHI_WATCH(prot, address, mmu_idx, (gen)(value, address, mmu_idx, memop))

#define PHI_ATOMIC(name, result, address, value, mmu_idx, memop) \
    PHI_WATCH(PAGE_READ | PAGE_WRITE, address, mmu_idx, \
              (tcg_gen_atomic_##name##_i64)(result, address, value, \
                                            mmu_idx, memop))

#define tcg_gen_qemu_ld_i32(...) \
    PHI_PLAIN(PAGE_READ, tcg_gen_qemu_ld_i32, __VA_ARGS__)
#define tcg_gen_qemu_ld_i64(...) \
    PHI_PLAIN(PAGE_READ, tcg_gen_qemu_ld_i64, __VA_ARGS__)
#define tcg_gen_qemu_st_i32(...) \
    PHI_PLAIN(PAGE_WRITE, tcg_gen_qemu_st_i32, __VA_ARGS__)
#define tcg_gen_qemu_st_i64(...) \
    PHI_PLAIN(PAGE_WRITE, tcg_gen_qemu_st_i64, __VA_ARGS__)
#define tcg_gen_qemu_ld_i128(...) \
    PHI_PLAIN(PAGE_READ, tcg_gen_qemu_ld_i128, __VA_ARGS__)
#define tcg_gen_qemu_st_i128(...) \
    PHI_PLAIN(PAGE_WRITE, tcg_gen_qemu_st_i128, __VA_ARGS__)

#define tcg_gen_atomic_xchg_i64(...)      PHI_ATOMIC(xchg, __VA_ARGS__)
#define tcg_gen_atomic_add_fetch_i64(...) PHI_ATOMIC(add_fetch, __VA_ARGS__)
#define tcg_gen_atomic_and_fetch_i64(...) PHI_ATOMIC(and_fetch, __VA_ARGS__)
#define tcg_gen_atomic_or_fetch_i64(...)  PHI_ATOMIC(or_fetch, __VA_ARGS__)
#define tcg_gen_atomic_xor_fetch_i64(...) PHI_ATOMIC(xor_fetch, __VA_ARGS__)
#define tcg_gen_atomic_fetch_add_i64(...) PHI_ATOMIC(fetch_add, __VA_ARGS__)
#define tcg_gen_atomic_fetch_and_i64(...) PHI_ATOMIC(fetch_and, __VA_ARGS__)
#define tcg_gen_atomic_fetch_or_i64(...)  PHI_ATOMIC(fetch_or, __VA_ARGS__)
#define tcg_gen_atomic_fetch_xor_i64(...) PHI_ATOMIC(fetch_xor, __VA_ARGS__)

#define tcg_gen_atomic_cmpxchg_i64(result, address, old, new, mmu_idx, memop) \
    PHI_WATCH(PAGE_READ | PAGE_WRITE, address, mmu_idx, \
              (tcg_gen_atomic_cmpxchg_i64)(result, address, old, new, \
                                           mmu_idx, memop))
