// SPDX-License-Identifier: GPL-2.0
/* A box as the perf core sees it. */

#include "uncore.h"

#include <linux/slab.h>

/* The driver sets these itself, but raw codes made for wrmsr have them. */
#define SELECT_IGNORED	(PHI_SELECT_CLEAR | PHI_SELECT_OVERFLOW | PHI_SELECT_ENABLE)

static struct phi_box *to_box(struct pmu *pmu)
{
	return container_of(pmu, struct phi_pmu, pmu)->box;
}

static int check_request(const struct perf_event *perf)
{
	const struct perf_event_attr *attr = &perf->attr;

	if (attr->sample_period)
		return -EOPNOTSUPP;

	if (perf->cpu < 0 || perf->attach_state & PERF_ATTACH_TASK)
		return -EINVAL;

	/* A box cannot tell who caused an event. Tools set exclude_guest unasked. */
	if (attr->exclude_user || attr->exclude_kernel || attr->exclude_hv ||
	    attr->exclude_idle || attr->exclude_host)
		return -EINVAL;
	return 0;
}

static u8 allowed_counters(const struct phi_box_type *type, u64 config)
{
	const struct phi_constraint *constraint;

	for (constraint = type->constraints; constraint && constraint->nr_counters; constraint++) {
		if (constraint->event == (config & PHI_SELECT_EVENT))
			return BIT(constraint->nr_counters) - 1;
	}
	return BIT(type->nr_counters) - 1;
}

/* Programs leave stray bits in a request, and intel_uncore drops them without a word. */
static int encode(struct phi_event *event, const struct perf_event_attr *attr)
{
	const struct phi_box_type *type = event->box->type;
	u64 config = attr->config & event->box->config_bits;
	u64 config1 = attr->config1 & event->box->config1_bits;
	u64 stray = attr->config & ~config & ~SELECT_IGNORED;
	u64 stray1 = attr->config1 & ~config1;

	/* A threshold that is cut short would count something else. */
	if (stray & PHI_SELECT_THRESHOLD)
		return -EINVAL;

	if ((config & PHI_SELECT_EVENT) == PHI_CONFIG_FIXED) {
		if (config != PHI_CONFIG_FIXED || !type->regs.fixed_control)
			return -EINVAL;
		event->select = type->regs.fixed_enable;
		event->allowed = BIT(PHI_FIXED_COUNTER);
	} else {
		event->select = config | PHI_SELECT_ENABLE;
		event->allowed = allowed_counters(type, config);
	}

	if (type->regs.filter) {
		if (phi_filter_parse(&event->filter, config, config1))
			return -EINVAL;
		stray1 |= phi_filter_unused(&event->filter, config1);
		event->follows = (config & PHI_SELECT_EVENT) == PHI_CHA_COUNTER0_OCCUPANCY;
	}

	if (stray || stray1)
		pr_info_ratelimited("%s: event %#llx ignores config bits %#llx, config1 bits %#llx\n",
				    phi_box_name(event->box), config, stray, stray1);
	return 0;
}

static bool add_member(struct phi_event_set *set, struct perf_event *member, struct pmu *pmu)
{
	if (member->pmu != pmu)
		return is_software_event(member);
	return phi_event_set_add(set, to_phi_event(member));
}

/* Only a group can promise what counter 0 is counting. */
static int find_followed(struct phi_event *event, const struct phi_event_set *group)
{
	int i;

	for (i = 0; i < group->nr_events; i++) {
		if (group->events[i]->allowed == BIT(0)) {
			event->followed = group->events[i];
			return 0;
		}
	}
	pr_info_ratelimited("%s: event 0x1f needs event 0x11 or 0x36 before it in its group\n",
			    phi_box_name(event->box));
	return -EINVAL;
}

/* Could the group that @event joins ever be on the box? */
static int check_group(struct phi_event *event)
{
	struct perf_event *sibling, *leader = event->perf->group_leader;
	struct phi_event_set set = { .events = { event }, .nr_events = 1 };
	struct pmu *pmu = event->perf->pmu;

	if (leader != event->perf) {
		if (!add_member(&set, leader, pmu))
			return -EINVAL;
		for_each_sibling_event(sibling, leader) {
			if (!add_member(&set, sibling, pmu))
				return -EINVAL;
		}
	}
	return event->follows ? find_followed(event, &set) : 0;
}

static void phi_pmu_event_destroy(struct perf_event *perf)
{
	struct phi_event *event = to_phi_event(perf);

	phi_event_detach(event);
	kfree(event);
}

/* The core checks permission only after this, so it must not change the hardware. */
static int phi_pmu_event_init(struct perf_event *perf)
{
	struct phi_event *event;
	int error;

	/* Pairs with the end of phi_uncore_init(). */
	if (!smp_load_acquire(&phi_uncore_ready) || perf->attr.type != perf->pmu->type)
		return -ENOENT;

	error = check_request(perf);
	if (error)
		return error;

	event = kzalloc(sizeof(*event), GFP_KERNEL);
	if (!event)
		return -ENOMEM;
	event->perf = perf;
	event->box = to_box(perf->pmu);

	error = encode(event, &perf->attr) ?: check_group(event) ?: phi_box_ping(event->box);
	if (error) {
		kfree(event);
		return error;
	}

	perf->hw.event_base = (unsigned long)event;
	perf->destroy = phi_pmu_event_destroy;
	phi_allow_read_on_any_cpu(perf);

	/* One context must have all of a box's events, to share the counters out. */
	perf->cpu = phi_uncore_cpu;
	phi_event_attach(event);
	return 0;
}

static int phi_pmu_add(struct perf_event *perf, int flags)
{
	return phi_event_want(to_phi_event(perf));
}

static void phi_pmu_del(struct perf_event *perf, int flags)
{
	phi_event_unwant(to_phi_event(perf));
}

/* The core starts and stops an added event only to throttle it or change its period. */
static void phi_pmu_no_sampling(struct perf_event *perf, int flags)
{
}

static void phi_pmu_disable(struct pmu *pmu)
{
	struct phi_box *box = to_box(pmu);

	if (unlikely(READ_ONCE(box->moving)))
		phi_hotplug_keep_disabled(box);
	phi_box_hold(box);
}

static void phi_pmu_enable(struct pmu *pmu)
{
	phi_box_release(to_box(pmu));
}

/* The default of 3.10 would tell user space to try RDPMC. */
static int phi_pmu_no_rdpmc(struct perf_event *perf)
{
	return 0;
}

static const struct pmu phi_pmu_template = {
	.task_ctx_nr	= perf_invalid_context,
	.event_init	= phi_pmu_event_init,
	.pmu_disable	= phi_pmu_disable,
	.pmu_enable	= phi_pmu_enable,
	.add		= phi_pmu_add,
	.del		= phi_pmu_del,
	.start		= phi_pmu_no_sampling,
	.stop		= phi_pmu_no_sampling,
	.read		= phi_event_read,
	.event_idx	= phi_pmu_no_rdpmc,
};

static ssize_t cpumask_show(struct device *dev, struct device_attribute *attr, char *page)
{
	return sysfs_emit(page, "%u\n", phi_uncore_cpu);
}

/* perf takes this for another name of the same PMU. */
static ssize_t alias_show(struct device *dev, struct device_attribute *attr, char *page)
{
	const struct phi_box *box = to_box(dev_get_drvdata(dev));

	return sysfs_emit(page, "uncore_%s_%d\n", box->type->perf_name, box->number);
}

static struct device_attribute cpumask_attr = __ATTR_RO(cpumask);
static struct device_attribute alias_attr = __ATTR_RO(alias);

static struct attribute *plain_attrs[] = { &cpumask_attr.attr, NULL };
static struct attribute *aliased_attrs[] = { &cpumask_attr.attr, &alias_attr.attr, NULL };
static const struct attribute_group plain_group = { .attrs = plain_attrs };
static const struct attribute_group aliased_group = { .attrs = aliased_attrs };
static const struct attribute_group *plain_groups[] = { &plain_group, NULL };
static const struct attribute_group *aliased_groups[] = { &aliased_group, NULL };

static void unregister_pmu(struct phi_pmu *pmu)
{
	phi_directories_remove(pmu);
	perf_pmu_unregister(&pmu->pmu);
}

static int register_pmu(struct phi_pmu *pmu, struct phi_box *box, const struct phi_box *first)
{
	int error;

	pmu->pmu = phi_pmu_template;
	pmu->pmu.attr_groups = box->type->perf_name ? aliased_groups : plain_groups;
	phi_set_pmu_owner(&pmu->pmu);
	pmu->box = box;

	error = perf_pmu_register(&pmu->pmu, pmu->name, -1);
	if (error)
		return error;

	error = phi_directories_add(pmu, first);
	if (error)
		unregister_pmu(pmu);
	return error;
}

/* libpfm4 wants a directory of its own name, so the box gets a second PMU. */
static int register_libpfm_pmu(struct phi_box *box, const struct phi_box *first)
{
	struct phi_pmu *pmu = kzalloc(sizeof(*pmu), GFP_KERNEL);
	int error;

	if (!pmu)
		return -ENOMEM;

	snprintf(pmu->name, sizeof(pmu->name), "uncore_%s_%d", box->type->libpfm_name, box->number);
	error = register_pmu(pmu, box, first);
	if (error)
		kfree(pmu);
	else
		box->libpfm_pmu = pmu;
	return error;
}

static void find_known_bits(struct phi_box *box)
{
	struct attribute **attr;

	for (attr = box->type->formats.attrs; *attr; attr++) {
		const struct phi_field *field = container_of(*attr, struct phi_field, attr.attr);

		box->config_bits |= field->config;
		box->config1_bits |= field->config1;
	}
}

/* @first is the first box of its type, and must be unregistered last. */
int phi_pmu_register(struct phi_box *box, const struct phi_box *first)
{
	int error;

	find_known_bits(box);
	error = register_pmu(&box->pmu, box, first);
	if (error || !box->type->libpfm_name)
		return error;

	error = register_libpfm_pmu(box, first);
	if (error)
		unregister_pmu(&box->pmu);
	return error;
}

void phi_pmu_unregister(struct phi_box *box)
{
	if (box->libpfm_pmu) {
		unregister_pmu(box->libpfm_pmu);
		kfree(box->libpfm_pmu);
	}
	unregister_pmu(&box->pmu);
}

static int refuse_event(struct perf_event *perf)
{
	return -ENOENT;
}

/*
 * Returns 1 if a PMU has that name, 0 if none has, or an error. Registering a
 * name twice draws a warning, and only a PMU of our own leads to their bus.
 */
int phi_pmu_name_taken(const char *name)
{
	static struct pmu scout = {
		.task_ctx_nr	= perf_invalid_context,
		.event_init	= refuse_event,
	};
	struct device *owner;
	int error;

	error = perf_pmu_register(&scout, KBUILD_MODNAME, -1);
	if (error)
		return error;

	owner = bus_find_device_by_name(scout.dev->bus, NULL, name);
	put_device(owner);
	perf_pmu_unregister(&scout);
	return !!owner;
}
