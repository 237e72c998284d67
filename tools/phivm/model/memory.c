/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: a thread's caches, and the traffic that leaves them
 *
 * The caches are private, so a hit takes no lock. A write-back is counted when
 * the line becomes dirty: totals are then complete without a flush.
 */
#include "qemu/osdep.h"
#include "qemu/units.h"
#include "core.h"
#include "uncore.h"

#define L1_LINES    (32 * KiB >> PHI_LINE_BITS)
#define L1_WAYS     8
#define L2_LINES    (1 * MiB >> PHI_LINE_BITS)
#define L2_WAYS     16
#define TLB_ENTRIES 64
#define TLB_WAYS    4
#define LINES_PER_PAGE  (TARGET_PAGE_SIZE >> PHI_LINE_BITS)

void phi_memory_reset(PhiThread *thread)
{
    phi_cache_reset(&thread->l1d, L1_LINES, L1_WAYS);
    phi_cache_reset(&thread->l1i, L1_LINES, L1_WAYS);
    phi_cache_reset(&thread->l2, L2_LINES, L2_WAYS);
    phi_cache_reset(&thread->dtlb, TLB_ENTRIES, TLB_WAYS);
    phi_cache_reset(&thread->itlb, TLB_ENTRIES, TLB_WAYS);
}

static uint64_t offcore_response(const PhiState *phi, bool mcdram, bool near)
{
    uint64_t snoop = near ? R_OFFCORE_SNOOP_NEAR_MASK
                          : R_OFFCORE_SNOOP_FAR_MASK;

    if (phi->guesses[PHI_OFFCORE_SNOOP_OPTIONAL]) {
        snoop = 0;
    }
    if (mcdram) {
        return snoop | (near ? R_OFFCORE_MCDRAM_NEAR_MASK
                             : R_OFFCORE_MCDRAM_FAR_MASK);
    }
    return snoop | (near ? R_OFFCORE_DDR_NEAR_MASK : R_OFFCORE_DDR_FAR_MASK);
}

static void count_offcore(PhiThread *thread, uint64_t line, uint64_t kind,
                          bool mcdram)
{
    unsigned tile = thread->id / thread->phi->ids_per_tile;
    uint64_t response = offcore_response(thread->phi, mcdram,
                                         (line + tile) % 2 == 0);
    uint64_t request = R_OFFCORE_ANY_REQUEST_MASK | kind;

    for (unsigned i = 0; i < PHI_OFFCORE_MSRS; i++) {
        uint64_t msr = qatomic_read(&thread->offcore[i]);

        if (!(msr & request)) {
            continue;
        }
        if (msr & R_OFFCORE_OUTSTANDING_MASK) {
            phi_count(thread->env, PHI_OFFCORE0 + i,
                      mcdram ? PHI_MCDRAM_LATENCY : PHI_DDR_LATENCY);
        } else if ((msr & R_OFFCORE_ANY_RESPONSE_MASK) ||
                   (msr & response) == response) {
            phi_count(thread->env, PHI_OFFCORE0 + i, 1);
        }
    }
}

/* @kind is the offcore bit of the request, or 0 if no such event sees it. */
static void send_request(PhiThread *thread, uint64_t line, PhiAction action,
                         uint64_t kind)
{
    CPUX86State *env = thread->env;
    PhiRequest request = {
        .action = action,
        .line = line,
        .cpu = thread->id,
        .cycle = PHI_CYCLES_PER_STEP * (phi_steps(env, PHI_RING_KERNEL) +
                                        phi_steps(env, PHI_RING_USER)),
    };
    PhiUncore *uncore = thread->phi->uncore;
    bool mcdram = uncore && phi_uncore_request(uncore, &request);

    if (kind) {
        count_offcore(thread, line, kind, mcdram);
    }
}

/* After loads of two lines in a row it fetches the next, within the page. */
static void prefetch(PhiThread *thread, uint64_t line)
{
    uint64_t *last = thread->streams;

    while (last < thread->streams + PHI_STREAMS &&
           *last / LINES_PER_PAGE != line / LINES_PER_PAGE) {
        last++;
    }
    if (last == thread->streams + PHI_STREAMS) {
        last = &thread->streams[thread->oldest_stream++ % PHI_STREAMS];
    } else if (*last + 1 == line && (line + 1) % LINES_PER_PAGE &&
               phi_missed(phi_cache_access(&thread->l2, line + 1, false))) {
        phi_count(thread->env, PHI_PREFETCH_MISS, 1);
        send_request(thread, line + 1, PHI_READ, R_OFFCORE_PREFETCH_MASK);
    }
    *last = line;
}

static bool load(PhiThread *thread, uint64_t line)
{
    if (!phi_missed(phi_cache_access(&thread->l1d, line, false))) {
        phi_count(thread->env, PHI_LOAD_L1_HIT, 1);
        return false;
    }
    switch (phi_cache_access(&thread->l2, line, false)) {
    case PHI_HIT_CLEAN:
        phi_count(thread->env, PHI_LOAD_L2_HIT_CLEAN, 1);
        break;
    case PHI_HIT_DIRTY:
        phi_count(thread->env, PHI_LOAD_L2_HIT_DIRTY, 1);
        break;
    default:
        phi_count(thread->env, PHI_LOAD_L2_MISS, 1);
        send_request(thread, line, PHI_READ, R_OFFCORE_DATA_READ_MASK);
    }
    if (thread->phi->prefetch) {
        prefetch(thread, line);
    }
    return true;
}

static bool store(PhiThread *thread, uint64_t line)
{
    PhiLookup l1 = phi_cache_access(&thread->l1d, line, true);
    PhiLookup l2;

    if (l1 == PHI_HIT_DIRTY) {
        return false;
    }
    phi_count(thread->env, PHI_L1_WRITE_BACK, 1);

    l2 = phi_cache_access(&thread->l2, line, true);
    if (phi_missed(l1) && phi_missed(l2)) {
        phi_count(thread->env, PHI_STORE_L2_MISS, 1);
        send_request(thread, line, PHI_READ_TO_OWN, R_OFFCORE_RFO_MASK);
    } else if (phi_missed(l1)) {
        phi_count(thread->env, PHI_STORE_L2_HIT, 1);
    }
    if (l2 != PHI_HIT_DIRTY) {
        phi_count(thread->env, PHI_L2_WRITE_BACK, 1);
        send_request(thread, line, PHI_WRITE_BACK, 0);
    }
    return phi_missed(l1);
}

static bool misses(PhiCache *cache, uint64_t tag)
{
    return !phi_cache_is_latest(cache, tag, false) &&
           phi_missed(phi_cache_access(cache, tag, false));
}

bool phi_memory_load(PhiThread *thread, uint64_t address, hwaddr physical)
{
    if (misses(&thread->dtlb, address >> TARGET_PAGE_BITS)) {
        phi_count(thread->env, PHI_LOAD_TLB_MISS, 1);
    }
    return load(thread, physical >> PHI_LINE_BITS);
}

bool phi_memory_store(PhiThread *thread, uint64_t address, hwaddr physical)
{
    phi_count(thread->env, PHI_STORE, 1);
    if (misses(&thread->dtlb, address >> TARGET_PAGE_BITS)) {
        phi_count(thread->env, PHI_STORE_TLB_MISS, 1);
    }
    return store(thread, physical >> PHI_LINE_BITS);
}

/* Stores in a row to one line are combined, and taken to fill it. */
void phi_memory_stream(PhiThread *thread, hwaddr physical)
{
    uint64_t line = physical >> PHI_LINE_BITS;

    phi_count(thread->env, PHI_STORE, 1);
    if (line != thread->streamed_line) {
        thread->streamed_line = line;
        phi_memory_flush(thread, physical);
        send_request(thread, line, PHI_WRITE_BACK,
                     R_OFFCORE_STREAMING_STORE_MASK);
    }
}

void phi_memory_flush(PhiThread *thread, hwaddr physical)
{
    phi_cache_drop(&thread->l1d, physical >> PHI_LINE_BITS);
    phi_cache_drop(&thread->l2, physical >> PHI_LINE_BITS);
}

/* Code is cached by its virtual address, and causes no traffic. */
void phi_memory_fetch(PhiThread *thread, uint64_t line)
{
    if (misses(&thread->itlb, line >> (TARGET_PAGE_BITS - PHI_LINE_BITS))) {
        phi_count(thread->env, PHI_FETCH_TLB_MISS, 1);
    }
    if (misses(&thread->l1i, line)) {
        phi_count(thread->env, PHI_FETCH_MISS, 1);
    }
}
