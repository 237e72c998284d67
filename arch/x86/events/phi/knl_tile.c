// SPDX-License-Identifier: GPL-2.0
/*
 * Shares the two offcore MSRs of a tile among its eight threads.
 *
 * While they suffice, an event takes a free one or joins one that has its
 * value. The perf core's rotation cannot share them beyond that: each thread
 * rotates on its own, so some thread always holds on. The tile therefore keeps
 * a queue, and in each turn grants the MSRs to its head and has the threads
 * that are in the way reschedule. Pinned events are exempt.
 */

#include <linux/irq_work.h>
#include <linux/jiffies.h>
#include <linux/percpu.h>
#include <linux/smp.h>
#include <linux/spinlock.h>

#include <asm/phi_pmu.h>

#include "knl_tile.h"

/* The threads of a tile have consecutive APIC IDs. A chip has 38 tiles at most. */
#define KNL_TILE_THREADS	8
#define KNL_MAX_TILES		64

/* A request that finds the queue full asks again at its next rotation. */
#define KNL_QUEUE_LENGTH	8

/* Nobody counts during a handover, so a slow one is followed by a long turn. */
#define KNL_TURN_PER_HANDOVER	8
#define KNL_MIN_TURN		4UL
#define KNL_MAX_TURN		(HZ / 4UL)

/* Events that have not asked for this long are taken to be gone. */
#define KNL_PATIENCE		(HZ / 10)

#define for_each_msr(msr)	for (msr = 0; msr < KNL_OFFCORE_MSRS; msr++)

struct knl_msr {
	u64		value;
	u64		granted;	/* the only value that may book it in this turn, or 0 */
	atomic_t	users;		/* only the tile's lock holder adds the first */
	atomic_t	pinned_users;
	atomic_t	keepers;	/* pinned events that left it a moment ago */
};

struct knl_thread {
	/* Not marked in hw.extra_reg.alloc, which the Intel code undoes on an LBR clash. */
	struct perf_event	*bookings[KNL_OFFCORE_MSRS];
	bool			pinned[KNL_OFFCORE_MSRS];
	bool			keeps[KNL_OFFCORE_MSRS];
	bool			waits;		/* for the next handover */
	struct perf_event	*refused;	/* the leader of the group that last had to wait */
	struct pmu		*pmu;
	int			cpu;
	struct irq_work		reschedule;
	struct irq_work		stop_keeping;
};

struct knl_tile {
	raw_spinlock_t		lock;
	bool			contended;
	struct knl_msr		msrs[KNL_OFFCORE_MSRS];
	struct knl_thread	*threads[KNL_TILE_THREADS];

	bool			handing_over;
	unsigned int		last_granted;
	unsigned long		last_asked;	/* in jiffies, as are the next three */
	unsigned long		turn_length;
	unsigned long		turn_began;
	unsigned long		turn_ends;
	unsigned int		nr_queued;
	struct knl_request	queue[KNL_QUEUE_LENGTH];
} ____cacheline_aligned;

/* Static, so that a booking is independent of which threads are online. */
static struct knl_tile knl_tiles[KNL_MAX_TILES];
static DEFINE_PER_CPU(struct knl_thread, knl_threads);

static struct knl_tile *knl_this_tile(void)
{
	unsigned int apic_id = cpu_physical_id(smp_processor_id());

	return &knl_tiles[apic_id / KNL_TILE_THREADS % KNL_MAX_TILES];
}

/* Makes this thread known to @tile, whose lock is held. */
static struct knl_thread *knl_enrol(struct knl_tile *tile, struct perf_event *event)
{
	struct knl_thread *thread = this_cpu_ptr(&knl_threads);

	if (unlikely(!thread->pmu)) {
		thread->pmu = event->pmu;
		tile->threads[cpu_physical_id(thread->cpu) % KNL_TILE_THREADS] = thread;
	}
	return thread;
}

static void knl_add_users(struct knl_msr *msr, int count, bool pinned)
{
	atomic_add(count, &msr->users);
	if (pinned)
		atomic_add(count, &msr->pinned_users);
}

static void knl_reschedule(struct irq_work *work)
{
	perf_pmu_resched(container_of(work, struct knl_thread, reschedule)->pmu);
}

/*
 * The perf core often takes all events out and puts them back, with interrupts
 * off. A pinned one that lost its MSR in between would go into the error state.
 */
static void knl_keep_until_interrupt(struct knl_thread *thread, unsigned int msr)
{
	if (thread->keeps[msr])
		return;

	thread->keeps[msr] = true;
	atomic_inc(&knl_this_tile()->msrs[msr].keepers);
	irq_work_queue(&thread->stop_keeping);
}

static void knl_stop_keeping(struct irq_work *work)
{
	struct knl_thread *thread = container_of(work, struct knl_thread, stop_keeping);
	int msr;

	for_each_msr(msr) {
		atomic_sub(thread->keeps[msr], &knl_this_tile()->msrs[msr].keepers);
		thread->keeps[msr] = false;
	}
}

/* Whether @msr still has to be cleared for the value that it is granted to. */
static bool knl_is_overdue(const struct knl_msr *msr)
{
	return msr->granted && msr->granted != msr->value && atomic_read(&msr->users) &&
	       !atomic_read(&msr->pinned_users);
}

/* Turns shrink slowly, since only equal ones are fair. */
static void knl_time_turn(struct knl_tile *tile)
{
	unsigned long length = max((jiffies - tile->turn_began) * KNL_TURN_PER_HANDOVER,
				   tile->turn_length * 7 / 8);

	tile->turn_length = clamp(length, KNL_MIN_TURN, KNL_MAX_TURN);
	tile->turn_ends = jiffies + tile->turn_length;
}

/* First those in the way reschedule, and once they are gone, those that wait. */
static void knl_hand_over(struct knl_tile *tile)
{
	bool overdue_0 = knl_is_overdue(&tile->msrs[0]), overdue_1 = knl_is_overdue(&tile->msrs[1]);
	int i;

	tile->handing_over = overdue_0 || overdue_1;
	if (!tile->handing_over)
		knl_time_turn(tile);

	for (i = 0; i < KNL_TILE_THREADS; i++) {
		struct knl_thread *thread = tile->threads[i];

		if (!thread || !cpu_online(thread->cpu))
			continue;
		if (tile->handing_over ? (overdue_0 && thread->bookings[0]) ||
					 (overdue_1 && thread->bookings[1]) : thread->waits) {
			thread->waits = false;
			irq_work_queue_on(&thread->reschedule, thread->cpu);
		}
	}
}

/* How well an MSR suits a value of a request; 0 if not at all. */
typedef unsigned int (*knl_ranking)(const struct knl_tile *tile, unsigned int msr, u64 value,
				    bool pinned);

static unsigned int knl_rank_to_book(const struct knl_tile *tile, unsigned int index, u64 value,
				     bool pinned)
{
	const struct knl_msr *msr = &tile->msrs[index];
	unsigned int users = atomic_read(&msr->users);

	if (msr->value != value && (users || (!pinned && atomic_read(&msr->keepers))))
		return 0;
	if (msr->granted && msr->granted != value)
		return pinned;
	return 2 + users + (msr->granted ? KNL_TILE_THREADS : 0);
}

/* Best is to put nobody out, and next best to put out the value that has had longer. */
static unsigned int knl_rank_to_grant(const struct knl_tile *tile, unsigned int index, u64 value,
				      bool pinned)
{
	const struct knl_msr *msr = &tile->msrs[index];

	if (msr->granted)
		return msr->granted == value ? 4 : 0;
	if (msr->value == value || !atomic_read(&msr->users))
		return 3;
	return atomic_read(&msr->pinned_users) ? 0 : 1 + (index != tile->last_granted);
}

static __always_inline unsigned int knl_rank(const struct knl_tile *tile,
					     const struct knl_request *request, bool swapped,
					     knl_ranking ranking)
{
	unsigned int msr, rank = 1;

	for_each_msr(msr) {
		if (request->value[msr ^ swapped])
			rank *= ranking(tile, msr, request->value[msr ^ swapped], request->pinned);
	}
	return rank;
}

/* Returns 1 if the request fits better with its values swapped, 0 if not, or -EBUSY. */
static __always_inline int knl_place(const struct knl_tile *tile,
				     const struct knl_request *request, knl_ranking ranking)
{
	unsigned int as_asked = knl_rank(tile, request, false, ranking);

	if (request->swappable && knl_rank(tile, request, true, ranking) > as_asked)
		return 1;
	return as_asked ? 0 : -EBUSY;
}

static void knl_dequeue(struct knl_tile *tile, struct knl_request *request)
{
	struct knl_request *end = tile->queue + --tile->nr_queued;

	memmove(request, request + 1, (end - request) * sizeof(*request));
}

/* The queued request that these values in MSRs 0 and 1 would satisfy, or NULL. */
static struct knl_request *knl_find_queued(struct knl_tile *tile, u64 first, u64 second)
{
	struct knl_request *queued;

	for (queued = tile->queue; queued < tile->queue + tile->nr_queued; queued++) {
		if ((queued->value[0] == first && queued->value[1] == second) ||
		    (queued->value[0] == second && queued->value[1] == first && queued->swappable))
			return queued;
	}
	return NULL;
}

static void knl_begin_turn(struct knl_tile *tile)
{
	struct knl_request *request = tile->queue;
	unsigned int msr;

	for_each_msr(msr)
		tile->msrs[msr].granted = 0;

	while (request < tile->queue + tile->nr_queued) {
		int swapped = knl_place(tile, request, knl_rank_to_grant);

		if (swapped < 0) {
			request++;
			continue;
		}
		for_each_msr(msr) {
			if (request->value[msr ^ swapped]) {
				tile->msrs[msr].granted = request->value[msr ^ swapped];
				tile->last_granted = msr;
				tile->handing_over = true;
			}
		}
		knl_dequeue(tile, request);
	}
	tile->turn_began = jiffies;
}

/* There is no timer: the events that wait keep asking, which drives the turns. */
static void knl_advance_turns(struct knl_tile *tile)
{
	if (jiffies - tile->last_asked > KNL_PATIENCE) {
		tile->contended = false;
		tile->handing_over = false;
		tile->nr_queued = 0;
		knl_begin_turn(tile);
		return;
	}
	if (!tile->handing_over && time_after_eq(jiffies, tile->turn_ends))
		knl_begin_turn(tile);
	if (tile->handing_over)
		knl_hand_over(tile);
}

/* This thread's event in that MSR, or NULL. */
struct perf_event *knl_tile_booking(unsigned int msr)
{
	return __this_cpu_read(knl_threads.bookings[msr]);
}

/* Books for all of @events or for none. They are in the order of the request's values. */
bool knl_tile_book(const struct knl_request *request, struct perf_event **events)
{
	struct knl_tile *tile = knl_this_tile();
	struct knl_request *queued;
	struct knl_thread *thread;
	int msr, swapped;

	raw_spin_lock(&tile->lock);
	if (unlikely(tile->contended))
		knl_advance_turns(tile);

	swapped = knl_place(tile, request, knl_rank_to_book);
	for_each_msr(msr) {
		if (swapped < 0 || !events[msr ^ swapped])
			continue;
		thread = knl_enrol(tile, events[msr ^ swapped]);
		thread->bookings[msr] = events[msr ^ swapped];
		thread->pinned[msr] = request->pinned;
		tile->msrs[msr].value = request->value[msr ^ swapped];
		knl_add_users(&tile->msrs[msr], 1, request->pinned);
	}

	if (unlikely(tile->nr_queued) && swapped >= 0) {
		queued = knl_find_queued(tile, request->value[swapped], request->value[!swapped]);
		if (queued)
			knl_dequeue(tile, queued);
	}
	raw_spin_unlock(&tile->lock);

	return swapped >= 0;
}

/* For a request of @event's group that lacks nothing but the MSRs. */
void knl_tile_wait(const struct knl_request *request, struct perf_event *event)
{
	struct knl_tile *tile = knl_this_tile();
	struct knl_request *queued;
	struct knl_thread *thread;

	raw_spin_lock(&tile->lock);
	thread = knl_enrol(tile, event);
	thread->waits = true;
	thread->refused = event->group_leader;

	queued = knl_find_queued(tile, request->value[0], request->value[1]);
	if (queued && !request->swappable)
		*queued = *request;
	else if (!queued && tile->nr_queued < KNL_QUEUE_LENGTH)
		tile->queue[tile->nr_queued++] = *request;

	if (!tile->contended) {
		tile->turn_ends = jiffies;
		tile->turn_length = 0;
	}
	tile->contended = true;
	tile->last_asked = jiffies;
	knl_advance_turns(tile);
	raw_spin_unlock(&tile->lock);
}

void knl_tile_release(struct perf_event *event)
{
	struct knl_thread *thread = this_cpu_ptr(&knl_threads);
	unsigned int msr;

	for_each_msr(msr) {
		if (thread->bookings[msr] == event) {
			thread->bookings[msr] = NULL;
			if (thread->pinned[msr])
				knl_keep_until_interrupt(thread, msr);
			knl_add_users(&knl_this_tile()->msrs[msr], -1, thread->pinned[msr]);
		}
	}
}

/*
 * For the perf core, which takes a group that did not fit to mean that the
 * counters are full. If it only waits for its turn, the next one may have it.
 */
bool phi_knl_group_waits(struct perf_event *leader)
{
	return this_cpu_xchg(knl_threads.refused, NULL) == leader;
}

void __init knl_tiles_init(void)
{
	int i;

	for (i = 0; i < KNL_MAX_TILES; i++)
		raw_spin_lock_init(&knl_tiles[i].lock);

	for_each_possible_cpu(i) {
		per_cpu(knl_threads, i).cpu = i;
		init_irq_work(&per_cpu(knl_threads, i).reschedule, knl_reschedule);
		init_irq_work(&per_cpu(knl_threads, i).stop_keeping, knl_stop_keeping);
	}
}
