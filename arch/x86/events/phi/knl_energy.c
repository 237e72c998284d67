// SPDX-License-Identifier: GPL-2.0
/*
 * The "power" PMU of Knights Landing and Knights Mill, for kernels whose RAPL
 * driver does not know them. Names, codes and scale are those of later kernels.
 */

#include <linux/device.h>
#include <linux/init.h>
#include <linux/workqueue.h>

#include <asm/phi_pmu.h>

#include "knl.h"

#define KNL_ENERGY_PACKAGE	2
#define KNL_ENERGY_DRAM		3

/* Each unit is 2 to the minus so many joules. DRAM ignores the unit register. */
#define KNL_COUNT_UNIT		32
#define KNL_DRAM_UNIT		16
#define KNL_PACKAGE_UNIT(units)	((units) >> 8 & 0x1f)

/* A register has 32 bits, which last over ten minutes. */
#define KNL_ENERGY_POLL		(60 * HZ)

struct knl_domain {
	u32	msr;		/* 0 if there is no such domain */
	u32	unit;
	u32	last;
	u64	total;
};

static struct knl_domain knl_domains[KNL_ENERGY_DRAM + 1];
static DEFINE_RAW_SPINLOCK(knl_energy_lock);
static atomic_t knl_energy_events;

/* There is one package, so any CPU can read it. */
static u64 knl_energy(struct knl_domain *domain)
{
	unsigned long flags;
	u64 now, total;

	raw_spin_lock_irqsave(&knl_energy_lock, flags);
	rdmsrq(domain->msr, now);
	domain->total += (u64)((u32)now - domain->last) << (KNL_COUNT_UNIT - domain->unit);
	domain->last = now;
	total = domain->total;
	raw_spin_unlock_irqrestore(&knl_energy_lock, flags);

	return total;
}

static void knl_energy_poll(struct work_struct *work)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(knl_domains); i++) {
		if (knl_domains[i].msr)
			knl_energy(&knl_domains[i]);
	}
	if (atomic_read(&knl_energy_events))
		schedule_delayed_work(to_delayed_work(work), KNL_ENERGY_POLL);
}

static DECLARE_DELAYED_WORK(knl_energy_poller, knl_energy_poll);

static void knl_energy_read(struct perf_event *event)
{
	u64 now = knl_energy(&knl_domains[event->attr.config]);

	local64_add(now - local64_xchg(&event->hw.prev_count, now), &event->count);
}

static void knl_energy_start(struct perf_event *event, int flags)
{
	local64_set(&event->hw.prev_count, knl_energy(&knl_domains[event->attr.config]));
}

static void knl_energy_stop(struct perf_event *event, int flags)
{
	knl_energy_read(event);
}

static int knl_energy_add(struct perf_event *event, int flags)
{
	knl_energy_start(event, flags);
	return 0;
}

/* The default would tell user space to try RDPMC. */
static int knl_energy_index(struct perf_event *event)
{
	return 0;
}

static void knl_energy_destroy(struct perf_event *event)
{
	atomic_dec(&knl_energy_events);
}

static int knl_energy_event_init(struct perf_event *event)
{
	const struct perf_event_attr *attr = &event->attr;

	if (attr->type != event->pmu->type)
		return -ENOENT;

	if (attr->config >= ARRAY_SIZE(knl_domains) || !knl_domains[attr->config].msr ||
	    event->cpu < 0 || attr->sample_period || attr->exclude_user || attr->exclude_kernel ||
	    attr->exclude_hv || attr->exclude_idle || attr->exclude_host || attr->exclude_guest)
		return -EINVAL;

	atomic_inc(&knl_energy_events);
	event->destroy = knl_energy_destroy;
	schedule_delayed_work(&knl_energy_poller, KNL_ENERGY_POLL);
	return 0;
}

static ssize_t cpumask_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return sprintf(page, "%u\n", cpumask_first(cpu_online_mask));
}

static ssize_t knl_text_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return sprintf(page, "%s\n",
		       container_of(attr, struct perf_pmu_events_attr, attr)->event_str);
}

#define KNL_TEXT(file, domain, text)						\
	(&((struct perf_pmu_events_attr[]) {{					\
		.attr = { .attr = { .name = file, .mode = 0444 },		\
			  .show = knl_text_show },				\
		.id = domain, .event_str = text,				\
	}})[0].attr.attr)

static struct attribute *knl_energy_names[] = {
	KNL_TEXT("energy-pkg", KNL_ENERGY_PACKAGE, "event=0x02"),
	KNL_TEXT("energy-ram", KNL_ENERGY_DRAM, "event=0x03"),
/* The perf tool of 3.10 takes NAME.scale for an event, and gives up on the PMU. */
#ifdef PHI_HAVE_PERF_TOOL_SCALE
	KNL_TEXT("energy-pkg.scale", KNL_ENERGY_PACKAGE, "2.3283064365386962890625e-10"),
	KNL_TEXT("energy-ram.scale", KNL_ENERGY_DRAM, "2.3283064365386962890625e-10"),
	KNL_TEXT("energy-pkg.unit", KNL_ENERGY_PACKAGE, "Joules"),
	KNL_TEXT("energy-ram.unit", KNL_ENERGY_DRAM, "Joules"),
#endif
	NULL
};

static umode_t knl_energy_is_visible(struct kobject *kobj, struct attribute *attr, int index)
{
	u64 domain = container_of(attr, struct perf_pmu_events_attr, attr.attr)->id;

	return knl_domains[domain].msr ? attr->mode : 0;
}

static struct device_attribute knl_energy_cpumask = __ATTR_RO(cpumask);
static struct attribute *knl_energy_attrs[] = { &knl_energy_cpumask.attr, NULL };
static struct attribute *knl_energy_fields[] = { KNL_TEXT("event", 0, "config:0-7"), NULL };

static const struct attribute_group *knl_energy_groups[] = {
	&(struct attribute_group){ .attrs = knl_energy_attrs },
	&(struct attribute_group){ .name = "format", .attrs = knl_energy_fields },
	&(struct attribute_group){ .name = "events", .attrs = knl_energy_names,
				   .is_visible = knl_energy_is_visible },
	NULL
};

static struct pmu knl_energy_pmu = {
	.attr_groups	= knl_energy_groups,
	.task_ctx_nr	= perf_invalid_context,
	.event_init	= knl_energy_event_init,
	.add		= knl_energy_add,
	.del		= knl_energy_stop,
	.start		= knl_energy_start,
	.stop		= knl_energy_stop,
	.read		= knl_energy_read,
	.event_idx	= knl_energy_index,
};

/* On some boards DRAM reads 0 for good, as everything does under a hypervisor. */
static bool __init knl_add_domain(unsigned int code, u32 msr, u32 unit)
{
	u64 energy;

	if (rdmsrq_safe(msr, &energy) || !(u32)energy)
		return false;

	knl_domains[code] = (struct knl_domain){ .msr = msr, .unit = unit };
	return true;
}

static int __init knl_energy_init(void)
{
	u64 units;

	if (!phi_cpu_is_knl() || !phi_pmu_enabled() || rdmsrq_safe(MSR_RAPL_POWER_UNIT, &units) ||
	    !knl_add_domain(KNL_ENERGY_PACKAGE, MSR_PKG_ENERGY_STATUS, KNL_PACKAGE_UNIT(units)))
		return 0;

	knl_add_domain(KNL_ENERGY_DRAM, MSR_DRAM_ENERGY_STATUS, KNL_DRAM_UNIT);
	return perf_pmu_register(&knl_energy_pmu, "power", -1);
}
device_initcall(knl_energy_init);
