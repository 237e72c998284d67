// SPDX-License-Identifier: GPL-2.0
/*
 * The core PMU of Knights Landing and Knights Mill: what differs from the
 * architectural PMU, whose code does the counting, sampling, PEBS and LBR.
 */

#define pr_fmt(fmt) "Performance Events: " fmt

#include <linux/init.h>

#include <asm/phi_pmu.h>

#include "counter.h"
#include "knl.h"

#define KNL_COUNTER(n)		(1ULL << (n))
#define KNL_FIXED(n)		(1ULL << (INTEL_PMC_IDX_FIXED + (n)))
#define KNL_ANY_GENERAL		(KNL_COUNTER(0) | KNL_COUNTER(1))

/* What is left of the event select after the event and umask. */
#define KNL_FILTERS		(X86_RAW_EVENT_MASK & ~INTEL_ARCH_EVENT_MASK)

#define KNL_CONSTRAINT(event, umask, counters)					\
	EVENT_CONSTRAINT(KNL_EVENT(event, umask), counters, X86_RAW_EVENT_MASK)

static struct event_constraint knl_constraints[] __read_mostly = {
	KNL_CONSTRAINT(0xc0, 0x00, KNL_FIXED(0) | KNL_ANY_GENERAL),	/* INST_RETIRED */
	KNL_CONSTRAINT(0x3c, 0x00, KNL_FIXED(1) | KNL_ANY_GENERAL),	/* CPU_CLK_UNHALTED */
	/* Intel's event lists name fixed counter n as event 0 with umask n + 1. */
	KNL_CONSTRAINT(0x00, 0x03, KNL_FIXED(2)),
	KNL_CONSTRAINT(0x00, 0x02, KNL_FIXED(1)),
	KNL_CONSTRAINT(0x00, 0x01, KNL_FIXED(0)),
	EVENT_CONSTRAINT_END
};

#define KNL_PEBS(code, match)							\
	EVENT_CONSTRAINT(code, KNL_COUNTER(0), (match) | KNL_FILTERS | ARCH_PERFMON_EVENTSEL_ANY)
#define KNL_PEBS_EVENT(event)		KNL_PEBS(event, ARCH_PERFMON_EVENTSEL_EVENT)
#define KNL_PEBS_UMASK(event, umask)	KNL_PEBS(KNL_EVENT(event, umask), INTEL_ARCH_EVENT_MASK)

/* The Intel code turns precise cycles into the cycles that retire under 16 instructions. */
#define KNL_PRECISE_CYCLES	(KNL_EVENT(0xc0, 0x00) | ARCH_PERFMON_EVENTSEL_INV | 16 << 24)

static struct event_constraint knl_pebs_constraints[] __read_mostly = {
	KNL_PEBS(KNL_PRECISE_CYCLES, INTEL_ARCH_EVENT_MASK),
	KNL_PEBS_UMASK(0xc0, 0x00),	/* INST_RETIRED.ANY_PS */
	KNL_PEBS_EVENT(0xc4),		/* BR_INST_RETIRED */
	KNL_PEBS_EVENT(0xc5),		/* BR_MISP_RETIRED */
	KNL_PEBS_UMASK(0x03, 0x01),	/* RECYCLEQ.LD_BLOCK_ST_FORWARD */
	KNL_PEBS_UMASK(0x03, 0x08),	/* RECYCLEQ.LD_SPLITS */
	KNL_PEBS_UMASK(0x04, 0x02),	/* MEM_UOPS_RETIRED.L2_HIT_LOADS */
	KNL_PEBS_UMASK(0x04, 0x04),	/* MEM_UOPS_RETIRED.L2_MISS_LOADS */
	KNL_PEBS_UMASK(0x04, 0x08),	/* MEM_UOPS_RETIRED.DTLB_MISS_LOADS */
	KNL_PEBS_UMASK(0x04, 0x20),	/* MEM_UOPS_RETIRED.HITM */
	EVENT_CONSTRAINT_END
};

/*
 * Keeps the Intel code from probing or booking the offcore MSRs. Without any
 * table, older kernels would have nowhere to try out an event's LBR filter.
 */
static struct extra_reg knl_no_extra_regs[] __read_mostly = {
	EVENT_EXTRA_END
};

static typeof(x86_pmu.hw_config) intel_hw_config __read_mostly;
static typeof(x86_pmu.read) intel_read __read_mostly;
static typeof(x86_pmu.get_event_constraints) intel_get_constraints __read_mostly;
static typeof(x86_pmu.put_event_constraints) intel_put_constraints __read_mostly;

static bool knl_needs_fixed_counter(u64 config)
{
	u64 code = config & INTEL_ARCH_EVENT_MASK;

	return code == KNL_EVENT(0x00, 0x01) || code == KNL_EVENT(0x00, 0x02) ||
	       code == KNL_EVENT(0x00, 0x03);
}

static int knl_hw_config(struct perf_event *event)
{
	int err = intel_hw_config(event);

	if (err)
		return err;

	/* Any other event would count, and never write a record. */
	if (event->attr.precise_ip && !intel_pebs_constraints(event)->weight)
		return -EOPNOTSUPP;

	if (knl_needs_fixed_counter(event->hw.config) && (event->hw.config & KNL_FILTERS))
		return -EINVAL;

	if ((event->hw.config & ARCH_PERFMON_EVENTSEL_EVENT) == KNL_OFFCORE_EVENT)
		return knl_offcore_config(event);

	return 0;
}

static bool knl_uses_lbr(struct perf_event *event)
{
	return event->hw.branch_reg.idx != EXTRA_REG_NONE;
}

static struct event_constraint *
knl_get_constraints(struct cpu_hw_events *cpuc, int idx, struct perf_event *event)
{
	bool offcore = knl_is_offcore(event);

	/* The Intel code is only needed for PEBS, LBR and BTS, whose period is 1. */
	if (unlikely(event->attr.precise_ip || knl_uses_lbr(event) ||
		     event->hw.sample_period == 1)) {
		struct event_constraint *c = intel_get_constraints(cpuc, idx, event);

		if (!offcore || !c->weight)
			return c;
	}

	if (offcore)
		return knl_offcore_constraint(cpuc, event);
	return x86_get_event_constraints(cpuc, idx, event);
}

static void knl_put_constraints(struct cpu_hw_events *cpuc, struct perf_event *event)
{
	if (unlikely(knl_uses_lbr(event)))
		intel_put_constraints(cpuc, event);
	if (knl_is_offcore(event))
		knl_offcore_put(cpuc, event);
}

static int knl_schedule_events(struct cpu_hw_events *cpuc, int n, int *assign)
{
	int i;

	for (i = 0; i < n; i++) {
		if (knl_is_offcore(cpuc->event_list[i]))
			return knl_offcore_schedule(cpuc, n, assign);
	}
	return x86_schedule_events(cpuc, n, assign);
}

static void knl_read(struct perf_event *event)
{
	/* PEBS may reload the counter by itself, and BTS has none. */
	if (unlikely(event->attr.precise_ip || !event->hw.event_base))
		intel_read(event);
	else
		phi_counter_update(event, event->hw.event_base_rdpmc);
}

/* What older kernels do in place of x86_pmu.read. */
static void knl_plain_read(struct perf_event *event)
{
	x86_perf_event_update(event);
}

/* Hypervisors fault on the MSRs that they lack, or drop what is written. */
bool __init knl_msr_works(unsigned int msr, u64 valid)
{
	u64 value;

	return !wrmsrq_safe(msr, valid) && !rdmsrq_safe(msr, &value) &&
	       !wrmsrq_safe(msr, 0ULL) && value == valid;
}

/*
 * 3.10 does not check, and later kernels only when CPUID admits to a hypervisor.
 * These are the values with which they do.
 */
static bool __init knl_lbr_works(void)
{
	return knl_msr_works(x86_pmu.lbr_tos, 0x3) && knl_msr_works(x86_pmu.lbr_from, 0xffff) &&
	       knl_msr_works(x86_pmu.lbr_to, 0xffff);
}

static void __init knl_state_abilities(bool offcore)
{
	phi_pmu_set_chip(boot_cpu_data.x86_model == PHI_MODEL_KNM ? "knm" : "knl");
	phi_pmu_add_ability("cache-events");
	if (offcore)
		phi_pmu_add_ability("offcore offcore-turns");
	if (x86_pmu_has_pebs())
		phi_pmu_add_ability("pebs");
	if (x86_pmu.lbr_nr)
		phi_pmu_add_ability("lbr");
}

/* Runs once the Intel code is done with x86_pmu, and with its line in the log. */
static void __init knl_pmu_finish(void)
{
	const char *chip = boot_cpu_data.x86_model == PHI_MODEL_KNM ? "Mill" : "Landing";
	bool offcore = knl_offcore_init();

	x86_pmu.event_constraints = knl_constraints;
	x86_pmu.pebs_constraints = knl_pebs_constraints;

	intel_hw_config = x86_pmu.hw_config;
	intel_read = x86_pmu.read ?: knl_plain_read;
	intel_get_constraints = x86_pmu.get_event_constraints;
	intel_put_constraints = x86_pmu.put_event_constraints;
	x86_pmu.hw_config = knl_hw_config;
	x86_pmu.read = knl_read;
	x86_pmu.get_event_constraints = knl_get_constraints;
	x86_pmu.put_event_constraints = knl_put_constraints;
	x86_pmu.schedule_events = knl_schedule_events;

	x86_pmu.max_period = min(x86_pmu.max_period, PHI_MAX_PERIOD);

	pr_info("Knights %s core: %d general and %d fixed counters of %d bits, %s, %s\n",
		chip, KNL_GENERAL_COUNTERS, KNL_FIXED_COUNTERS, PHI_COUNTER_BITS,
		x86_pmu_has_pebs() ? "PEBS" : "no PEBS", x86_pmu.lbr_nr ? "LBR" : "no LBR");

	if (offcore)
		pr_info("Knights %s offcore: MSRs 0x1a6 and 0x1a7, booked per tile\n", chip);
	else
		pr_warn("Knights %s offcore: MSR 0x1a6 or 0x1a7 does not work, events refused\n",
			chip);

	if (knl_events_init())
		pr_warn("Knights %s core: no memory for the event names\n", chip);

	knl_suspend_init();
	knl_state_abilities(offcore);
}

static bool __init knl_pmu_present(void)
{
	union cpuid10_eax eax = { .full = cpuid_eax(10) };
	union cpuid10_edx edx = { .full = cpuid_edx(10) };

	if (!phi_cpu_is_knl())
		return false;

	/* A hypervisor may offer some other PMU under the chip's name. */
	return x86_pmu.version >= 2 && eax.split.num_counters == KNL_GENERAL_COUNTERS &&
	       edx.split.num_counters_fixed == KNL_FIXED_COUNTERS &&
	       eax.split.bit_width == PHI_COUNTER_BITS;
}

bool __init phi_knl_pmu_init(void)
{
	if (!phi_pmu_enabled() || !knl_pmu_present())
		return false;

	x86_pmu.extra_regs = knl_no_extra_regs;

	/* This is about the LBR filter, of which each thread has its own. */
	x86_pmu_set_no_ht_sharing();
	if (!x86_pmu.lbr_nr)
		intel_pmu_lbr_init_knl();
	if (!knl_lbr_works())
		x86_pmu.lbr_nr = 0;

	/* Erratum: the chip reports entries without flags, yet bit 63 marks a mispredict. */
	if (x86_pmu.intel_cap.lbr_format == LBR_FORMAT_LIP)
		x86_pmu.intel_cap.lbr_format = LBR_FORMAT_EIP_FLAGS;

	x86_add_quirk(knl_pmu_finish);
	return true;
}

/* For a perf core that has to be told to retry events that wait. */
bool phi_knl_pmu_active(void)
{
	return x86_pmu.schedule_events == knl_schedule_events;
}
