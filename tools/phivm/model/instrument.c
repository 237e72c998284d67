/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: when translated code keeps the totals of signals
 *
 * Code that kept only the totals in use would run faster or slower as events
 * take turns, and spoil their scaled counts. So every CPU keeps all of them,
 * from when any counter starts until none has run for a while. Only a machine
 * on which nothing is counted is spared the cost.
 */
#include "qemu/osdep.h"
#include "qemu/lockable.h"
#include "qemu/timer.h"
#include "core.h"

/* Far longer than a multiplexing kernel leaves all counters idle. */
#define LINGER_MS 250

/*
 * Blocks with different flags must never be chained, so this may run only on
 * the way to the main loop: in WRMSR, as queued work, or at reset.
 */
void phi_instrument(PhiThread *thread)
{
    PhiState *phi = thread->phi;
    uint32_t flags = phi->meter ? PHI_TB_RETIRE : 0;

    if (qatomic_read(&phi->instrumented)) {
        flags |= PHI_TB_RETIRE | PHI_TB_MEMORY;
    }
    if (FIELD_EX64(thread->debug_control, DEBUG, LBR) ||
        (thread->counters[0].rings && thread->counters[0].pebs)) {
        flags |= PHI_TB_RETIRE | PHI_TB_PRECISE;
    }
    thread->env->phi.tb_flags = flags;
}

static void instrument_work(CPUState *cpu, run_on_cpu_data data)
{
    phi_instrument(data.host_ptr);
}

/* Takes effect before any CPU starts another block. */
static void set_instrumented(PhiState *phi, bool instrumented)
{
    qatomic_set(&phi->instrumented, instrumented);
    PHI_FOREACH_THREAD(thread, phi->threads, phi->nr_ids) {
        async_run_on_cpu(env_cpu(thread->env), instrument_work,
                         RUN_ON_CPU_HOST_PTR(thread));
    }
}

static void look_again_later(PhiState *phi)
{
    timer_mod(phi->linger, qemu_clock_get_ms(QEMU_CLOCK_VIRTUAL) + LINGER_MS);
}

static void stop_if_unused(void *opaque)
{
    PhiState *phi = opaque;

    QEMU_LOCK_GUARD(&phi->instrument_lock);
    if (phi->counting || phi->has_counted) {
        phi->has_counted = phi->counting;
        look_again_later(phi);
    } else {
        set_instrumented(phi, false);
    }
}

/* A thread or a box, whose own flag is @was_counting, has been configured. */
void phi_note_counting(PhiState *phi, bool *was_counting, bool counting)
{
    if (*was_counting == counting) {
        return;
    }
    *was_counting = counting;

    QEMU_LOCK_GUARD(&phi->instrument_lock);
    phi->counting += counting ? 1 : -1;
    phi->has_counted = true;
    if (!phi->instrumented) {
        set_instrumented(phi, true);
        look_again_later(phi);
    }
}

void phi_instrument_realize(PhiState *phi)
{
    qemu_mutex_init(&phi->instrument_lock);
    phi->linger = timer_new_ms(QEMU_CLOCK_VIRTUAL, stop_if_unused, phi);
}
