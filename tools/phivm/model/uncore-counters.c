/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: uncore counters
 *
 * Traffic is counted as it arrives. Clock ticks follow the virtual clock, and
 * are added when a register is accessed.
 */
#include "qemu/osdep.h"
#include "qemu/timer.h"
#include "uncore.h"

#define EVENTS_BEFORE_WRAP 256

void phi_box_clear_counter(PhiBox *box, PhiBoxCounter *counter)
{
    const PhiFaults *faults = &box->uncore->phi->faults;

    counter->carried = false;
    counter->ticks_owed = 0;
    counter->value = 0;
    if (faults->near_wrap) {
        counter->value = BIT_ULL(PHI_BOX_COUNTER_BITS) - EVENTS_BEFORE_WRAP;
    } else if (faults->carry) {
        counter->value = BIT_ULL(32) - EVENTS_BEFORE_WRAP;
    }
}

static bool is_frozen(const PhiBox *box)
{
    return box->uncore->frozen ||
           FIELD_EX64(box->control, BOX_CONTROL, CLEAR_COUNTERS) ||
           (FIELD_EX64(box->control, BOX_CONTROL, FREEZE) &&
            (FIELD_EX64(box->control, BOX_CONTROL, FREEZE_ENABLE) ||
             !box->uncore->phi->guesses[PHI_FREEZE_NEEDS_ENABLE]));
}

/* Nobody knows how the interrupt is delivered, so there is none. */
static void signal_overflow(PhiBox *box, unsigned index)
{
    const PhiBoxType *type = box->type;
    unsigned bit = type->first_status_bit + box->index / type->boxes_per_bit;

    box->status |= BIT(index);
    box->uncore->status |= BIT_ULL(bit);
}

static void add(PhiBox *box, PhiBoxCounter *counter, uint64_t events)
{
    uint64_t value = counter->value + events * box->uncore->phi->uncore_scale;

    if (value > PHI_BOX_COUNTER_MASK &&
        FIELD_EX64(counter->select, BOX_SELECT, OVERFLOW)) {
        signal_overflow(box, counter - box->counters);
    }
    counter->carried |= value >> 32 != counter->value >> 32;
    counter->value = value & PHI_BOX_COUNTER_MASK;
}

/* In cache mode real DDR channels see reads that no miss explains. */
static uint64_t background_reads_by(const PhiBox *box, uint64_t ns)
{
    if (box->kind != PHI_IMC) {
        return 0;
    }
    return muldiv64(ns, box->uncore->phi->ddr_background,
                    NANOSECONDS_PER_SECOND) / box->type->boxes;
}

void phi_box_sync(PhiBox *box)
{
    uint64_t ns = qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL);
    uint64_t ticks = muldiv64(ns, box->type->mhz, SCALE_US) - box->ticks;
    uint64_t reads = background_reads_by(box, ns) - box->background_reads;

    box->ticks += ticks;
    box->background_reads += reads;
    if (is_frozen(box)) {
        return;
    }
    for (unsigned i = 0; i < ARRAY_SIZE(box->counters); i++) {
        PhiBoxCounter *counter = &box->counters[i];

        if (counter->ticking) {
            uint64_t skipped = MIN(ticks, counter->ticks_owed);

            counter->ticks_owed -= skipped;
            add(box, counter, ticks - skipped);
        } else if ((counter->event.actions & PHI_READ) &&
                   counter->threshold <= 1) {
            add(box, counter, reads);
        }
    }
}

static void decode_select(PhiBox *box, unsigned index)
{
    PhiBoxCounter *counter = &box->counters[index];
    uint64_t select = counter->select;
    unsigned threshold = extract64(select, R_BOX_SELECT_THRESHOLD_SHIFT,
                                   box->type->threshold_bits);

    if (!FIELD_EX64(select, BOX_SELECT, ENABLE) ||
        !phi_box_can_count(box, index)) {
        counter->event = (PhiBoxEvent) { 0 };
        counter->ticking = false;
        counter->ticks_owed = 0;
        return;
    }
    counter->event = phi_box_event(box, index);
    counter->edge = FIELD_EX64(select, BOX_SELECT, EDGE);
    counter->invert = threshold && FIELD_EX64(select, BOX_SELECT, INVERT);
    counter->threshold = MAX(threshold, counter->edge);
    counter->ticking = !counter->edge &&
                       (counter->event.clock && threshold <= 1) !=
                       counter->invert;
}

/* Follows a write to a register, which follows phi_box_sync(). */
void phi_box_configure(PhiBox *box)
{
    PhiBoxCounter *fixed = &box->counters[PHI_BOX_FIXED];
    bool counting, counts_data_ring = false;

    fixed->ticking = fixed->select & box->type->fixed_enable;
    counting = fixed->ticking;
    for (unsigned i = 0; i < box->type->counters; i++) {
        decode_select(box, i);
        counting |= FIELD_EX64(box->counters[i].select, BOX_SELECT, ENABLE);
        counts_data_ring |=
            box->counters[i].event.actions >= PHI_DATA_VERTICAL0;
    }
    box->uncore->data_ring_boxes += counts_data_ring - box->counts_data_ring;
    box->counts_data_ring = counts_data_ring;
    phi_note_counting(box->uncore->phi, &box->counting, counting);
}

/*
 * All requests stay equally long, so from this arrival the queue holds at least
 * n of them until the n-th latest leaves. That gives every cycle's occupancy
 * without stepping through the cycles. The clocks of two CPUs are unrelated:
 * a request from another one finds the queue empty.
 */
static void count_at_threshold(PhiBox *box, PhiBoxCounter *counter,
                               const PhiRequest *request)
{
    PhiQueue *queue = &counter->queue;
    uint64_t start, end, oldest;

    if (queue->cpu != request->cpu) {
        queue->cpu = request->cpu;
        queue->arrivals = queue->full_until = 0;
    }
    queue->arrival[queue->arrivals++ % PHI_QUEUE_DEPTH] = request->cycle;
    if (counter->threshold > MIN(queue->arrivals, PHI_QUEUE_DEPTH)) {
        return;
    }

    oldest = (queue->arrivals - counter->threshold) % PHI_QUEUE_DEPTH;
    start = MAX(request->cycle, queue->full_until);
    end = queue->arrival[oldest] + counter->event.cycles;
    if (end <= start) {
        return;
    }
    if (counter->edge) {
        add(box, counter, request->cycle > queue->full_until);
    } else if (counter->invert) {
        counter->ticks_owed += end - start;
    } else {
        add(box, counter, end - start);
    }
    queue->full_until = end;
}

void phi_box_count(PhiBox *box, const PhiRequest *request, unsigned actions,
                   bool cacheable)
{
    if (is_frozen(box)) {
        return;
    }
    for (unsigned i = 0; i < box->type->counters; i++) {
        PhiBoxCounter *counter = &box->counters[i];

        if (!(counter->event.actions & actions) ||
            !phi_box_filters_pass(box, &counter->event, request, cacheable)) {
            continue;
        }
        if (counter->threshold) {
            count_at_threshold(box, counter, request);
        } else {
            add(box, counter, counter->event.cycles);
        }
    }
}
