// SPDX-License-Identifier: GPL-2.0
/*
 * Suspend clears the counters. The other CPUs go offline, which ends their
 * events, but the perf core leaves those of the boot CPU running: they would
 * jump, and then stand still.
 */

#include <linux/init.h>

#include "knl.h"

static struct perf_event *knl_suspended[KNL_GENERAL_COUNTERS + KNL_FIXED_COUNTERS];
static int knl_nr_suspended;

static int knl_suspend(void *unused)
{
	struct cpu_hw_events *cpuc = this_cpu_ptr(&cpu_hw_events);
	int i;

	for (i = 0; i < cpuc->n_events && knl_nr_suspended < ARRAY_SIZE(knl_suspended); i++) {
		struct perf_event *event = cpuc->event_list[i];

		if (event->hw.state & PERF_HES_STOPPED)
			continue;

		perf_pmu_disable(event->pmu);
		event->pmu->stop(event, PERF_EF_UPDATE);
		perf_pmu_enable(event->pmu);
		knl_suspended[knl_nr_suspended++] = event;
	}
	return 0;
}

static void knl_resume(void *unused)
{
	while (knl_nr_suspended) {
		struct perf_event *event = knl_suspended[--knl_nr_suspended];

		perf_pmu_disable(event->pmu);
		event->pmu->start(event, PERF_EF_RELOAD);
		perf_pmu_enable(event->pmu);
	}
}

PHI_DEFINE_SYSCORE(knl_syscore, knl_suspend, knl_resume);

void __init knl_suspend_init(void)
{
	register_syscore(&knl_syscore);
}
