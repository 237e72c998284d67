// SPDX-License-Identifier: GPL-2.0
/*
 * The x86_pmu back end for Knights Corner, the Xeon Phi x100 coprocessor.
 *
 * The card has no SSE, CMOV, fences, PAUSE or port I/O, and its compiler is
 * gcc 4.7.
 */

#include <linux/bitops.h>
#include <linux/init.h>
#include <linux/kernel.h>
#include <linux/perf_event.h>

#include <asm/apic.h>
#include <asm/hardirq.h>
#include <asm/msr.h>
#include <asm/nmi.h>
#include <asm/phi_pmu.h>

#include "counter.h"
#include "knc.h"
#include "knc-compat.h"

static int phi_knc_hw_config(struct perf_event *event)
{
	int err;

	if (has_branch_stack(event))
		return -EOPNOTSUPP;

	err = x86_pmu_hw_config(event);
	if (err || event->attr.type != PERF_TYPE_RAW)
		return err;

	/* This shows what other people's threads do on the same core. */
	if (event->attr.config & ARCH_PERFMON_EVENTSEL_ANY) {
		err = phi_perf_allow_cpu(event);
		if (err)
			return err;
		event->hw.config |= ARCH_PERFMON_EVENTSEL_ANY;
	}
	return 0;
}

/* The global control holds nothing but the two enable bits: no need to read it. */
static void phi_knc_disable_all(void)
{
	wrmsrq(MSR_KNC_GLOBAL_CTRL, 0);
}

static void phi_knc_enable_all(int added)
{
	wrmsrq(MSR_KNC_GLOBAL_CTRL, KNC_ALL_COUNTERS);
}

static void phi_knc_disable_event(struct perf_event *event)
{
	wrmsrq(MSR_KNC_EVNTSEL0 + event->hw.idx, 0);
}

static void phi_knc_enable_event(struct perf_event *event)
{
	wrmsrq(MSR_KNC_EVNTSEL0 + event->hw.idx,
	       event->hw.config | ARCH_PERFMON_EVENTSEL_ENABLE);
}

static void phi_knc_read(struct perf_event *event)
{
	if (likely(event->hw.idx >= 0))
		phi_counter_update(event, event->hw.idx);
}

static void phi_knc_sample(struct perf_event *event, struct pt_regs *regs)
{
	struct perf_sample_data data;

	phi_knc_read(event);
	if (!x86_perf_event_set_period(event))
		return;

	perf_sample_data_init(&data, 0, event->hw.last_period);
	if (perf_event_overflow(event, &data, regs))
		x86_pmu_stop(event, 0);
}

static int phi_knc_handle_irq(struct pt_regs *regs)
{
	struct cpu_hw_events *cpuc = this_cpu_ptr(&cpu_hw_events);
	int idx, handled = 0;
	u64 status;

	/* Stopped counters cannot overflow, so one look at the status is enough. */
	phi_knc_disable_all();
	rdmsrq(MSR_KNC_GLOBAL_STATUS, status);
	status &= KNC_ALL_COUNTERS;
	if (status) {
		wrmsrq(MSR_KNC_GLOBAL_OVF_CTRL, status);
		inc_perf_irq_stat();
	}

	for (idx = 0; idx < KNC_COUNTERS; idx++) {
		if (!(status & BIT(idx)))
			continue;
		/* An event that has just left, or another tool's counter, is claimed too. */
		handled++;
		if (test_bit(idx, cpuc->active_mask))
			phi_knc_sample(cpuc->events[idx], regs);
	}

	/*
	 * The chip may mask this entry as it raises the NMI. That includes an
	 * NMI whose overflow the previous one has dealt with.
	 */
	apic_write(APIC_LVTPC, APIC_DM_NMI);

	if (cpuc->enabled)
		wrmsrq(MSR_KNC_GLOBAL_CTRL, KNC_ALL_COUNTERS);
	return handled;
}

/* While no event exists, perf does not look at NMIs, but other tools' counters raise them. */
static int phi_knc_unknown_nmi(unsigned int type, struct pt_regs *regs)
{
	return phi_knc_handle_irq(regs);
}

/* Undoes whatever firmware or the previous kernel left. Non-zero if there is no PMU. */
static int phi_knc_reset(void)
{
	int idx, err;

	err = wrmsrq_safe(MSR_KNC_GLOBAL_CTRL, 0);
	for (idx = 0; idx < KNC_COUNTERS; idx++)
		err |= wrmsrq_safe(MSR_KNC_EVNTSEL0 + idx, 0);
	err |= wrmsrq_safe(MSR_KNC_GLOBAL_OVF_CTRL, KNC_ALL_COUNTERS);

	/* A pause left here would make every count 0. A chip without SPFLT counts fine. */
	wrmsrq_safe(MSR_KNC_SPFLT_CONTROL, 0);
	return err;
}

static void phi_knc_cpu_starting(int cpu)
{
	phi_knc_reset();
	phi_allow_user_rdpmc();
}

/* Not const, since 2.6.34 keeps writable data in the section for such constants. */
static struct x86_pmu phi_knc_pmu __initdata = {
	/* The x86 code prints this between "Performance Events:" and "PMU driver". */
	.name			= "Knights Corner, 2 counters of 40 bits, Xeon Phi",
	.handle_irq		= phi_knc_handle_irq,
	.disable_all		= phi_knc_disable_all,
	.enable_all		= phi_knc_enable_all,
	.disable		= phi_knc_disable_event,
	.enable			= phi_knc_enable_event,
	.hw_config		= phi_knc_hw_config,
	.cpu_starting		= phi_knc_cpu_starting,
	.eventsel		= MSR_KNC_EVNTSEL0,
	.perfctr		= MSR_KNC_PERFCTR0,
	.cntval_bits		= PHI_COUNTER_BITS,
	.cntval_mask		= PHI_COUNTER_MAX,
	.max_period		= PHI_MAX_PERIOD,
	.apic			= 1,
	PHI_GENERAL_COUNTERS(KNC_COUNTERS),
};

int __init phi_knc_pmu_init(void)
{
	if (boot_cpu_data.x86 != KNC_FAMILY || boot_cpu_data.x86_model != KNC_MODEL ||
	    !phi_pmu_enabled())
		return -ENODEV;

	/* The x86 code gives up on a PMU whose counters it finds running. */
	if (phi_knc_reset()) {
		pr_err("Performance Events: Knights Corner's PMU registers fault\n");
		return -ENODEV;
	}

	x86_pmu = phi_knc_pmu;
	phi_set_read_method(phi_knc_read);
	phi_knc_events_init();
	phi_knc_sysfs_init();
	register_nmi_handler(NMI_UNKNOWN, phi_knc_unknown_nmi, 0, "knc_pmu");
	phi_pmu_set_chip("knc");
	phi_pmu_add_ability("second-counter any-thread");
	return 0;
}
