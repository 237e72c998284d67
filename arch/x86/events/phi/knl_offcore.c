// SPDX-License-Identifier: GPL-2.0
/*
 * The offcore response events of Knights Landing and Knights Mill.
 *
 * The Intel code books their two MSRs per thread or per core, and one event at
 * a time. Here they belong to a tile, and each can count something that the
 * other cannot, so knl_tile.c books them. The Intel code sees no index in
 * hw.extra_reg, and only writes the MSR that it names.
 *
 * Two things are right whichever way the chip turns out to work. Every thread
 * writes the booked value when its event starts, in case each has a pair of its
 * own. And MSR n is counted on counter n, as Intel's event lists pair them.
 */

#define pr_fmt(fmt) "Performance Events: " fmt

#include <linux/percpu.h>
#include <linux/sched.h>

#include "knl_tile.h"

/*
 * Request bits 3 and 4 and the retired snoop bits are reserved by now. Chips
 * tolerate them, and Intel's own event lists and published scripts set them.
 */
#define KNL_RSP_SUPPLIERS	(KNL_RSP_NON_DRAM | KNL_RSP_NEAR_TILE | KNL_RSP_MCDRAM |	\
				 KNL_RSP_DDR)
#define KNL_RSP_SNOOPS		(KNL_RSP_SNOOP_MEMORY | KNL_RSP_SNOOP_RETIRED |		\
				 KNL_RSP_SNOOP_FORWARDED | KNL_RSP_SNOOP_NON_DRAM)
#define KNL_RSP_SELF_SUFFICIENT	(KNL_RSP_ANY | KNL_RSP_THIS_TILE | KNL_RSP_OUTSTANDING)
#define KNL_RSP_MASK		(KNL_RSP_SUPPLIERS | KNL_RSP_SNOOPS | KNL_RSP_SELF_SUFFICIENT)

static struct event_constraint knl_counter_of_msr[KNL_OFFCORE_MSRS] = {
	EVENT_CONSTRAINT(0, 1 << 0, 0),
	EVENT_CONSTRAINT(0, 1 << 1, 0),
};

static bool knl_offcore_works __read_mostly;
static DEFINE_PER_CPU(bool, knl_scheduling);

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

/* Intel's lists name such values, so they open. A tool opens one on every CPU. */
static void knl_warn_if_unmatchable(u64 value)
{
	static u64 last_value;
	static pid_t last_process;

	if ((value & KNL_RSP_SELF_SUFFICIENT) ||
	    ((value & KNL_RSP_SUPPLIERS) && (value & KNL_RSP_SNOOPS)) ||
	    (value == last_value && current->tgid == last_process))
		return;

	last_value = value;
	last_process = current->tgid;
	pr_warn_ratelimited("offcore_rsp=%#llx can match nothing: it lacks a %s\n", value,
			    value & KNL_RSP_SUPPLIERS ? "snoop bit (31-37)" :
							"supplier bit (17, 19-24)");
}

int knl_offcore_config(struct perf_event *event)
{
	u64 code = event->hw.config & INTEL_ARCH_EVENT_MASK;
	u64 value = event->attr.config1;
	bool needs_0 = value & KNL_OFFCORE_MSR_0_ONLY;
	bool needs_1 = value & KNL_OFFCORE_MSR_1_ONLY;

	if (value & ~(KNL_REQ_MASK | KNL_RSP_MASK))
		return -EINVAL;

	/* Each of these could only ever count zero, and no list names one. */
	if (code != KNL_OFFCORE_RESPONSE_0 && code != KNL_OFFCORE_RESPONSE_1)
		return -EINVAL;
	if (!(value & KNL_REQ_MASK) || !(value & KNL_RSP_MASK) || (needs_0 && needs_1))
		return -EINVAL;

	if (!knl_offcore_works)
		return -ENXIO;

	if (!event->parent)
		knl_warn_if_unmatchable(value);
	event->hw.extra_reg.config = value;
	knl_move_to_msr(event, needs_1 || (!needs_0 && code == KNL_OFFCORE_RESPONSE_1));
	return 0;
}

static bool knl_is_booked(struct perf_event *event)
{
	return knl_tile_booking(knl_msr_of(event)) == event;
}

struct event_constraint *knl_offcore_constraint(struct cpu_hw_events *cpuc,
						struct perf_event *event)
{
	if (knl_has_choice(event) && (cpuc->is_fake || !knl_is_booked(event)))
		return &unconstrained;
	return &knl_counter_of_msr[knl_msr_of(event)];
}

/* Whether @events, in this order or swapped, are on MSRs that this thread can give them. */
static bool knl_can_have(struct perf_event **events, bool swapped, unsigned int taken)
{
	unsigned int msr;

	for (msr = 0; msr < KNL_OFFCORE_MSRS; msr++) {
		struct perf_event *event = events[msr ^ swapped];

		if (event && ((taken & BIT(msr)) ||
			      (!knl_has_choice(event) && knl_msr_of(event) != msr)))
			return false;
	}
	return true;
}

/*
 * Puts the offcore events that have no MSR yet into @events, by the MSR that
 * each would like. Returns their number, or -EINVAL if their counters are taken.
 * For a @later turn, this thread's other events give way as any others do.
 */
static int knl_make_request(struct cpu_hw_events *cpuc, int n, bool later,
			    struct knl_request *request, struct perf_event **events)
{
	unsigned int msr, taken = 0;
	int i, count = 0;
	bool as_asked;

	events[0] = NULL;
	events[1] = NULL;
	for (i = 0; i < n; i++) {
		struct perf_event *event = cpuc->event_list[i];

		if (!knl_is_offcore(event)) {
			/* PEBS has counter 0. */
			taken |= !!event->attr.precise_ip;
			continue;
		}
		msr = knl_msr_of(event);
		if (knl_is_booked(event)) {
			if (!later || event->group_leader->attr.pinned)
				taken |= BIT(msr);
			continue;
		}
		if (++count > KNL_OFFCORE_MSRS)
			return -EINVAL;
		events[events[msr] ? !msr : msr] = event;
		request->pinned = event->group_leader->attr.pinned;
	}

	as_asked = knl_can_have(events, false, taken);
	request->swappable = knl_can_have(events, true, taken);
	if (!as_asked) {
		if (!request->swappable)
			return -EINVAL;
		swap(events[0], events[1]);
		request->swappable = false;
	}
	for (msr = 0; msr < KNL_OFFCORE_MSRS; msr++)
		request->value[msr] = events[msr] ? events[msr]->hw.extra_reg.config : 0;
	return count;
}

static int knl_assign_counters(struct cpu_hw_events *cpuc, int n, int *assign)
{
	int err;

	__this_cpu_write(knl_scheduling, true);
	err = x86_schedule_events(cpuc, n, assign);
	__this_cpu_write(knl_scheduling, false);
	return err;
}

/*
 * x86_schedule_events() for a list with offcore events in it. After a failure
 * the perf core tries again at each rotation, and accounts for the time lost.
 */
int knl_offcore_schedule(struct cpu_hw_events *cpuc, int n, int *assign)
{
	struct perf_event *events[KNL_OFFCORE_MSRS];
	struct knl_request request = { };
	int msr, count, err;

	/* A group whose counters fit also fits the MSRs of an idle tile. */
	if (cpuc->is_fake)
		return x86_schedule_events(cpuc, n, assign);

	count = knl_make_request(cpuc, n, false, &request, events);
	if (count < 0)
		return count;

	if (count && !knl_tile_book(&request, events)) {
		/* A trial, so that nobody gives up an MSR for an event that has no counter. */
		if (!request.pinned && !knl_assign_counters(cpuc, n, NULL)) {
			knl_make_request(cpuc, n, true, &request, events);
			knl_tile_wait(&request, events[0] ?: events[1]);
		}
		return -EBUSY;
	}

	for (msr = 0; count && msr < KNL_OFFCORE_MSRS; msr++) {
		if (knl_tile_booking(msr))
			knl_move_to_msr(knl_tile_booking(msr), msr);
	}

	err = knl_assign_counters(cpuc, n, assign);
	for (msr = 0; err && msr < KNL_OFFCORE_MSRS; msr++) {
		if (events[msr])
			knl_tile_release(events[msr]);
	}
	return err;
}

void knl_offcore_put(struct cpu_hw_events *cpuc, struct perf_event *event)
{
	/*
	 * Only an event that has left its counter gives up its MSR. When a new
	 * event does not fit, 3.10 also puts those that go on counting.
	 */
	if (!cpuc->is_fake && !__this_cpu_read(knl_scheduling))
		knl_tile_release(event);
}

bool __init knl_offcore_init(void)
{
	const u64 valid = KNL_REQ_ANY | KNL_RSP_ANY;

	knl_tiles_init();
	knl_offcore_works = knl_msr_works(MSR_OFFCORE_RSP_0, valid) &&
			    knl_msr_works(MSR_OFFCORE_RSP_1, valid);
	return knl_offcore_works;
}
