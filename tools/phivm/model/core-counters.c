/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: core counters and their overflow
 *
 * Translated code only keeps running totals. A counter catches up with them
 * when a register is accessed, and when the number of steps reaches a deadline
 * before which no counter can overflow.
 */
#include "qemu/osdep.h"
#include "qemu/main-loop.h"
#include "hw/i386/apic.h"
#include "core.h"

#define DATA_SIGNALS        PHI_SIGNAL_RANGE(LOAD_L1_HIT, OFFCORE1)
#define OFFCORE_SIGNALS     PHI_SIGNAL_RANGE(OFFCORE0, OFFCORE1)
#define ACCESSES_PER_STEP   4
#define EVENTS_LEFT_BY_FIRMWARE 1000

QEMU_BUILD_BUG_ON(PHI_SIGNALS > ARRAY_SIZE(((CPUX86State *)0)->phi.totals[0]));

static uint64_t global_bit(unsigned index)
{
    if (index < PHI_GENERAL_COUNTERS) {
        return BIT_ULL(index);
    }
    return BIT_ULL(R_GLOBAL_FIXED_SHIFT + index - PHI_GENERAL_COUNTERS);
}

static int64_t stalled_steps(const CPUX86State *env, int ring, uint64_t set)
{
    int64_t steps = 0;

    for (; set; set &= set - 1) {
        steps += phi_stall_steps[ctz64(set)] *
                 qatomic_read(&env->phi.totals[ring][ctz64(set)]);
    }
    return steps;
}

static int64_t ring_total(const CPUX86State *env, int ring,
                          const PhiEvent *event)
{
    int64_t sum = 0;

    for (uint64_t set = event->signals; set; set &= set - 1) {
        sum += qatomic_read(&env->phi.totals[ring][ctz64(set)]);
    }
    return event->weight * sum + event->per_step * phi_steps(env, ring) +
           event->per_stalled_step * stalled_steps(env, ring, event->stalls);
}

static int64_t event_total(PhiThread *thread, const PhiCounter *counter)
{
    PhiThread *first = counter->any_thread ? thread->core : thread;
    unsigned ids = counter->any_thread ? thread->phi->ids_per_core : 1;
    int64_t total = 0;

    PHI_FOREACH_THREAD(counted, first, ids) {
        for (int ring = 0; ring < PHI_RINGS; ring++) {
            if (counter->rings & BIT(ring)) {
                total += ring_total(counted->env, ring, &counter->event);
            }
        }
    }
    return total;
}

/* Returns whether the counter overflowed. */
static bool catch_up(PhiThread *thread, PhiCounter *counter)
{
    int64_t events = event_total(thread, counter) - counter->total;
    uint64_t value;

    /* An inverted event's total dips in the middle of an instruction. */
    if (events <= 0) {
        return false;
    }
    value = counter->value + (uint64_t)events * thread->phi->core_scale;
    counter->total += events;
    counter->value = value & PHI_COUNTER_MASK;
    return value > PHI_COUNTER_MASK;
}

static uint64_t most_per_step(const PhiEvent *event)
{
    int64_t most = MAX(event->weight, 0);

    if (event->signals & DATA_SIGNALS) {
        most *= ACCESSES_PER_STEP;
    }
    if (event->signals & OFFCORE_SIGNALS) {
        most *= MAX(PHI_DDR_LATENCY, PHI_MCDRAM_LATENCY);
    }
    if (event->stalls) {
        most += event->per_stalled_step * PHI_DDR_LATENCY;
    }
    return MAX(most + event->per_step, 1);
}

static uint64_t steps_before_overflow(const PhiThread *thread,
                                      const PhiCounter *counter)
{
    uint64_t rate = most_per_step(&counter->event) * thread->phi->core_scale;

    /* Each ring has a deadline of its own, so they share what is left. */
    rate *= ctpop8(counter->rings);
    if (counter->any_thread) {
        rate *= thread->phi->ids_per_core;
    }
    return MAX((PHI_COUNTER_MASK + 1 - counter->value) / rate, 1);
}

static void set_deadlines(PhiThread *thread)
{
    CPUX86State *env = thread->env;

    for (int ring = 0; ring < PHI_RINGS; ring++) {
        uint64_t steps = PHI_COUNTER_MASK;

        for (unsigned i = 0; i < PHI_COUNTERS; i++) {
            const PhiCounter *counter = &thread->counters[i];

            if ((counter->rings & BIT(ring)) &&
                (counter->interrupt || counter->pebs)) {
                steps = MIN(steps, steps_before_overflow(thread, counter));
            }
        }
        env->phi.deadline[ring] = phi_steps(env, ring) + steps;
    }
}

static void raise_interrupt_request(PhiThread *thread)
{
    PhiState *phi = thread->phi;

    if (FIELD_EX64(thread->debug_control, DEBUG, FREEZE_LBR)) {
        thread->debug_control &= ~R_DEBUG_LBR_MASK;
    }
    if (FIELD_EX64(thread->debug_control, DEBUG, FREEZE_COUNTERS)) {
        thread->global_control = 0;
        for (unsigned i = 0; i < PHI_COUNTERS; i++) {
            thread->counters[i].rings = 0;
        }
    }
    phi_trace(phi, "pmi", "-", thread->status, "status");

    bql_lock();
    apic_deliver_pmi(env_archcpu(thread->env)->apic_state,
                     !phi->knc || phi->guesses[PHI_KNC_LVT_MASK]);
    bql_unlock();
}

/* Brings the counters up to date. Returns whether that raised an interrupt. */
bool phi_counters_sync(PhiThread *thread)
{
    bool interrupt = false;

    for (unsigned i = 0; i < PHI_COUNTERS; i++) {
        PhiCounter *counter = &thread->counters[i];

        if (!counter->rings || !catch_up(thread, counter)) {
            continue;
        }
        if (counter->pebs) {
            interrupt |= phi_pebs_record(thread, counter);
        } else {
            thread->status |= global_bit(i);
            interrupt |= counter->interrupt;
        }
    }
    if (interrupt) {
        raise_interrupt_request(thread);
    }
    set_deadlines(thread);
    return interrupt;
}

/* A clock is 1 in every cycle; any other event is a pulse, or a stall. */
static PhiEvent apply_threshold(PhiEvent event, uint64_t select)
{
    unsigned threshold = FIELD_EX64(select, SELECT, THRESHOLD);

    if (threshold > 1) {
        event.weight = event.per_step = event.stalls = 0;
    }
    if (FIELD_EX64(select, SELECT, EDGE)) {
        event.per_step = event.stalls = 0;
    } else if (threshold && FIELD_EX64(select, SELECT, INVERT)) {
        event.weight = -event.weight;
        event.per_step = MAX(PHI_CYCLES_PER_STEP - event.per_step, 0);
        event.stalls ^= PHI_ALL_SIGNALS;
        event.per_stalled_step = PHI_CYCLES_PER_STEP;
    }
    return event;
}

static void decode_general(PhiThread *thread, unsigned index)
{
    PhiCounter *counter = &thread->counters[index];
    uint64_t select = thread->select[index];
    PhiEvent event = phi_general_event(thread->phi,
                                       FIELD_EX64(select, SELECT, CODE));
    bool paused = (thread->spflt & BIT(index)) &&
                  !FIELD_EX64(thread->spflt, SPFLT, RUN) &&
                  !thread->phi->guesses[PHI_KNC_SPFLT_INERT];

    counter->event = apply_threshold(event, select);
    counter->rings = FIELD_EX64(select, SELECT, KERNEL) << PHI_RING_KERNEL |
                     FIELD_EX64(select, SELECT, USER) << PHI_RING_USER;
    counter->any_thread = FIELD_EX64(select, SELECT, ANY_THREAD);
    counter->interrupt = FIELD_EX64(select, SELECT, INTERRUPT);
    counter->pebs = (thread->pebs_enable & BIT(index)) && event.precise;

    if (!FIELD_EX64(select, SELECT, ENABLE) || paused ||
        !phi_counter_can_count(thread->phi, index, select)) {
        counter->rings = 0;
    }
}

static void decode_fixed(PhiThread *thread, unsigned index)
{
    PhiCounter *counter = &thread->counters[PHI_GENERAL_COUNTERS + index];
    uint64_t control = thread->fixed_control >> (index * FIXED_CONTROL_BITS);

    counter->event = phi_fixed_event(index);
    counter->rings = FIELD_EX64(control, FIXED, KERNEL) << PHI_RING_KERNEL |
                     FIELD_EX64(control, FIXED, USER) << PHI_RING_USER;
    counter->any_thread = FIELD_EX64(control, FIXED, ANY_THREAD);
    counter->interrupt = FIELD_EX64(control, FIXED, INTERRUPT);
}

/* Follows a write to a register, which follows phi_counters_sync(). */
void phi_counters_configure(PhiThread *thread)
{
    bool counting = false;

    for (unsigned i = 0; i < PHI_GENERAL_COUNTERS; i++) {
        decode_general(thread, i);
    }
    for (unsigned i = 0; i < PHI_FIXED_COUNTERS; i++) {
        decode_fixed(thread, i);
    }

    for (unsigned i = 0; i < PHI_COUNTERS; i++) {
        PhiCounter *counter = &thread->counters[i];

        if (!thread->phi->stalls) {
            counter->event.stalls = 0;
        }
        if (!(thread->global_control & global_bit(i))) {
            counter->rings = 0;
        }
        if (counter->rings) {
            counter->total = event_total(thread, counter);
            counting = true;
        }
    }
    phi_note_counting(thread->phi, &thread->counting, counting);
    phi_instrument(thread);
    set_deadlines(thread);
}

static void leave_running(PhiThread *thread)
{
    uint16_t instructions = thread->phi->knc ? 0x0016 : 0x00c0;

    for (unsigned i = 0; i < PHI_GENERAL_COUNTERS; i++) {
        thread->select[i] = instructions | R_SELECT_ENABLE_MASK |
                            R_SELECT_USER_MASK | R_SELECT_KERNEL_MASK |
                            R_SELECT_INTERRUPT_MASK;
        thread->counters[i].value = -EVENTS_LEFT_BY_FIRMWARE & PHI_COUNTER_MASK;
    }
    thread->global_control = R_GLOBAL_GENERAL_MASK;
}

static void clear_registers(PhiThread *thread)
{
    PhiState *phi = thread->phi;

    memset(&thread->counters, 0,
           offsetof(PhiThread, l1d) - offsetof(PhiThread, counters));
    if (!phi->knc && !phi->guesses[PHI_CORE_STARTS_DISABLED]) {
        thread->global_control = R_GLOBAL_GENERAL_MASK;
    }
}

/* At power-on, and on waking from suspend to RAM. */
void phi_counters_reset(PhiThread *thread)
{
    clear_registers(thread);
    memset(thread->offcore, 0, sizeof(thread->own_offcore));
    if (thread->phi->faults.core_running) {
        leave_running(thread);
    }
    phi_counters_configure(thread);
}

/* INIT, with which a CPU is brought online, spares what others share. */
void phi_cpu_init(CPUX86State *env)
{
    PhiThread *thread = env->phi.thread;

    if (!thread || !thread->phi->guesses[PHI_INIT_CLEARS_PMU]) {
        return;
    }
    clear_registers(thread);
    if (thread->phi->guesses[PHI_OFFCORE_PER_THREAD]) {
        memset(thread->offcore, 0, sizeof(thread->own_offcore));
    }
    phi_counters_configure(thread);
}
