// SPDX-License-Identifier: GPL-2.0
/*
 * The two offcore response MSRs of Knights Landing and Knights Mill.
 *
 * The Intel code books such MSRs per thread or per core, and one event at a
 * time. Here they belong to the eight threads of a tile, and each can count
 * something that the other cannot, so they are booked in this file. The Intel
 * code sees no index in hw.extra_reg, and only writes the MSR that it names.
 *
 * Every thread writes the booked value when its event starts, which is also
 * right if a chip turns out to have a pair for each thread.
 */

#include <linux/percpu.h>
#include <linux/smp.h>
#include <linux/spinlock.h>

#include <asm/msr.h>

#include "knl.h"

#define KNL_OFFCORE_MSRS	2

/* The threads of a tile have consecutive APIC IDs. A chip has 38 tiles at most. */
#define KNL_TILE_THREADS	8
#define KNL_MAX_TILES		64

/*
 * Request bits 3 and 4 and the retired snoop bits are reserved by now. Chips
 * tolerate them, and Intel's own event lists and published scripts set them.
 */
#define KNL_RSP_MASK	(KNL_RSP_ANY | KNL_RSP_NON_DRAM | KNL_RSP_NEAR_TILE |		\
			 KNL_RSP_MCDRAM | KNL_RSP_DDR | KNL_RSP_THIS_TILE |		\
			 KNL_RSP_SNOOP_MEMORY | KNL_RSP_SNOOP_RETIRED |			\
			 KNL_RSP_SNOOP_FORWARDED | KNL_RSP_SNOOP_NON_DRAM |		\
			 KNL_RSP_OUTSTANDING)

struct knl_tile {
	raw_spinlock_t	lock;
	/* Events that count with each MSR. Only the lock's holder adds one. */
	atomic_t	users[KNL_OFFCORE_MSRS];
	u64		value[KNL_OFFCORE_MSRS];
	/* The bit of an MSR for which an event that has no choice is waiting. */
	unsigned int	awaited;
} ____cacheline_aligned;

struct knl_thread {
	/* Not marked in hw.extra_reg.alloc, which the Intel code undoes on an LBR clash. */
	struct perf_event	*bookings[KNL_GENERAL_COUNTERS];
	bool			scheduling;
};

/* From worst to best. Joining other events ranks higher still, by their number. */
enum knl_msr_rank {
	KNL_MSR_TAKEN,
	KNL_MSR_AWAITED,
	KNL_MSR_FREE,
};

/* Static, so that a booking is independent of which threads are online. */
static struct knl_tile knl_tiles[KNL_MAX_TILES];
static bool knl_offcore_works __read_mostly;
static DEFINE_PER_CPU(struct knl_thread, knl_threads);

static struct knl_tile *knl_this_tile(void)
{
	unsigned int apic_id = cpu_physical_id(smp_processor_id());

	return &knl_tiles[apic_id / KNL_TILE_THREADS % KNL_MAX_TILES];
}

/* This thread's booking for @event, or a vacant one for NULL. */
static struct perf_event **knl_find_booking(struct perf_event *event)
{
	struct knl_thread *thread = this_cpu_ptr(&knl_threads);
	int i;

	for (i = 0; i < KNL_GENERAL_COUNTERS; i++) {
		if (thread->bookings[i] == event)
			return &thread->bookings[i];
	}
	return NULL;
}

static unsigned int knl_msr_of(struct perf_event *event)
{
	return event->hw.extra_reg.reg - MSR_OFFCORE_RSP_0;
}

static void knl_move_to_msr(struct perf_event *event, unsigned int msr)
{
	event->hw.extra_reg.reg = MSR_OFFCORE_RSP_0 + msr;
	event->hw.config &= ~INTEL_ARCH_EVENT_MASK;
	event->hw.config |= msr ? KNL_OFFCORE_RESPONSE_1 : KNL_OFFCORE_RESPONSE_0;
}

static bool knl_has_choice(struct perf_event *event)
{
	return !(event->hw.extra_reg.config & (KNL_OFFCORE_MSR_0_ONLY | KNL_OFFCORE_MSR_1_ONLY));
}

int knl_offcore_config(struct perf_event *event)
{
	u64 code = event->hw.config & INTEL_ARCH_EVENT_MASK;
	u64 value = event->attr.config1;
	bool needs_0 = value & KNL_OFFCORE_MSR_0_ONLY;
	bool needs_1 = value & KNL_OFFCORE_MSR_1_ONLY;

	if (value & ~(KNL_REQ_MASK | KNL_RSP_MASK))
		return -EINVAL;

	/* Each of these could only ever count zero. */
	if (code != KNL_OFFCORE_RESPONSE_0 && code != KNL_OFFCORE_RESPONSE_1)
		return -EINVAL;
	if (!(value & KNL_REQ_MASK) || !(value & KNL_RSP_MASK) || (needs_0 && needs_1))
		return -EINVAL;

	if (!knl_offcore_works)
		return -ENXIO;

	event->hw.extra_reg.config = value;
	knl_move_to_msr(event, needs_1 || (!needs_0 && code == KNL_OFFCORE_RESPONSE_1));
	return 0;
}

static unsigned int knl_rank_msr(struct knl_tile *tile, unsigned int msr, u64 value)
{
	unsigned int users = atomic_read(&tile->users[msr]);

	if (users && tile->value[msr] != value)
		return KNL_MSR_TAKEN;
	if (tile->awaited & BIT(msr))
		return KNL_MSR_AWAITED;
	return KNL_MSR_FREE + users;
}

/* The event keeps the MSR that was asked for, or that it had, unless the other is better. */
static bool knl_book(struct knl_tile *tile, struct perf_event *event)
{
	struct perf_event **booking = knl_find_booking(NULL);
	u64 value = event->hw.extra_reg.config;
	unsigned int msr = knl_msr_of(event);
	unsigned int rank = knl_rank_msr(tile, msr, value);

	/* It has no counter either, so nobody should keep an MSR free for it. */
	if (!booking)
		return false;

	if (!knl_has_choice(event)) {
		tile->awaited = rank == KNL_MSR_TAKEN ? BIT(msr) : 0;
		if (rank == KNL_MSR_TAKEN)
			return false;
	} else if (knl_rank_msr(tile, !msr, value) > rank) {
		msr = !msr;
		knl_move_to_msr(event, msr);
	} else if (rank == KNL_MSR_TAKEN) {
		/* The event that waited may be long gone. If not, it asks again. */
		tile->awaited = 0;
		return false;
	}

	tile->value[msr] = value;
	atomic_inc(&tile->users[msr]);
	*booking = event;
	return true;
}

static void knl_release(struct knl_tile *tile, struct perf_event *event)
{
	struct perf_event **booking = knl_find_booking(event);

	if (booking) {
		*booking = NULL;
		atomic_dec(&tile->users[knl_msr_of(event)]);
	}
}

/* Books for both events or for neither. @second may be NULL. */
static bool knl_book_pair(struct knl_tile *tile, struct perf_event *first,
			  struct perf_event *second)
{
	bool booked;

	if (second && !knl_has_choice(second))
		swap(first, second);

	raw_spin_lock(&tile->lock);
	booked = knl_book(tile, first);
	if (booked && second && !knl_book(tile, second)) {
		knl_release(tile, first);
		booked = false;
	}
	raw_spin_unlock(&tile->lock);

	return booked;
}

/*
 * x86_schedule_events() for a list with offcore events in it. After a failure
 * the perf core tries again at each rotation, and accounts for the time lost.
 */
int knl_offcore_schedule(struct cpu_hw_events *cpuc, int n, int *assign)
{
	struct perf_event *added[KNL_GENERAL_COUNTERS] = { };
	int i, count = 0, err;
	struct knl_tile *tile;

	/* A group whose counters fit also fits the MSRs of an idle tile. */
	if (cpuc->is_fake)
		return x86_schedule_events(cpuc, n, assign);

	for (i = 0; i < n; i++) {
		struct perf_event *event = cpuc->event_list[i];

		if (!knl_is_offcore(event) || knl_find_booking(event))
			continue;
		if (count == ARRAY_SIZE(added))
			return -EINVAL;
		added[count++] = event;
	}

	tile = knl_this_tile();
	if (count && !knl_book_pair(tile, added[0], added[1]))
		return -EBUSY;

	__this_cpu_write(knl_threads.scheduling, true);
	err = x86_schedule_events(cpuc, n, assign);
	__this_cpu_write(knl_threads.scheduling, false);

	while (err && count--)
		knl_release(tile, added[count]);
	return err;
}

void knl_offcore_put(struct cpu_hw_events *cpuc, struct perf_event *event)
{
	/*
	 * Only an event that has left its counter gives up its MSR. When a new
	 * event does not fit, 3.10 also puts those that go on counting.
	 */
	if (!cpuc->is_fake && !__this_cpu_read(knl_threads.scheduling))
		knl_release(knl_this_tile(), event);
}

/* Hypervisors fault on these MSRs, or drop what is written. */
static bool __init knl_msr_works(unsigned int msr)
{
	const u64 valid = KNL_REQ_ANY | KNL_RSP_ANY;
	u64 value;

	return !wrmsrl_safe(msr, valid) && !rdmsrl_safe(msr, &value) &&
	       !wrmsrl_safe(msr, 0ULL) && value == valid;
}

bool __init knl_offcore_init(void)
{
	int i;

	for (i = 0; i < KNL_MAX_TILES; i++)
		raw_spin_lock_init(&knl_tiles[i].lock);

	knl_offcore_works = knl_msr_works(MSR_OFFCORE_RSP_0) && knl_msr_works(MSR_OFFCORE_RSP_1);
	return knl_offcore_works;
}
