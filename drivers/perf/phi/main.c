// SPDX-License-Identifier: GPL-2.0
/* Finds the boxes, registers those that answer, and says what it found. */

#include "uncore.h"

#include <linux/slab.h>

#define MODEL_KNIGHTS_LANDING	0x57
#define MODEL_KNIGHTS_MILL	0x85

/* The boxes that are registered. The lock keeps CPU hotplug out while the list changes. */
LIST_HEAD(phi_boxes);
DEFINE_MUTEX(phi_boxes_lock);

/* The perf core offers a PMU before it has set it up, and loading may yet fail. */
int phi_uncore_ready;	/* not every kernel can acquire a bool */

static const struct x86_cpu_id phi_uncore_cpus[] = {
	X86_MATCH_VENDOR_FAM_MODEL(INTEL, 6, MODEL_KNIGHTS_LANDING, NULL),
	X86_MATCH_VENDOR_FAM_MODEL(INTEL, 6, MODEL_KNIGHTS_MILL, NULL),
	{ }
};
MODULE_DEVICE_TABLE(x86cpu, phi_uncore_cpus);

static int __init attach_box(struct phi_box *box)
{
	int error = 0;

	if (box->type->pci_device)
		error = phi_pci_attach(box);
	else
		phi_msr_attach(box);
	if (error)
		return error;

	phi_box_init(box);
	return phi_box_probe(box);
}

static void free_box(struct phi_box *box)
{
	if (box->type->pci_device)
		phi_pci_detach(box);
	kfree(box);
}

static const struct phi_box * __init first_of_its_type(const struct phi_box *new)
{
	const struct phi_box *box;

	list_for_each_entry(box, &phi_boxes, node) {
		if (box->type == new->type)
			return box;
	}
	return new;
}

/* A box that cannot be used is no error: it is left out, and dmesg says why. */
static int __init add_box(const struct phi_box_type *type, int number, int *nr_unreachable)
{
	struct phi_box *box = kzalloc(sizeof(*box), GFP_KERNEL);
	int error = 0;

	if (!box)
		return -ENOMEM;

	box->type = type;
	box->number = number;
	if (type->nr_boxes > 1)
		snprintf(box->pmu.name, PHI_NAME_SIZE, "uncore_%s_%d", type->name, number);
	else
		snprintf(box->pmu.name, PHI_NAME_SIZE, "uncore_%s", type->name);

	switch (attach_box(box)) {
	case 0:
		error = phi_pmu_register(box, first_of_its_type(box));
		if (error)
			break;
		mutex_lock(&phi_boxes_lock);
		list_add_tail(&box->node, &phi_boxes);
		mutex_unlock(&phi_boxes_lock);
		return 0;
	case -ENODEV:
		pr_info("%s is absent\n", phi_box_name(box));
		break;
	case -ENXIO:
		++*nr_unreachable;
		break;
	default:
		pr_warn("%s does not answer, not registered\n", phi_box_name(box));
	}

	free_box(box);
	return error;
}

static void remove_boxes(void)
{
	struct phi_box *box, *next;
	LIST_HEAD(boxes);

	mutex_lock(&phi_boxes_lock);
	list_splice_init(&phi_boxes, &boxes);
	mutex_unlock(&phi_boxes_lock);

	list_for_each_entry_safe_reverse(box, next, &boxes, node) {
		phi_pmu_unregister(box);
		free_box(box);
	}
}

static void __init report_boxes(void)
{
	int nr_found = 0, nr_possible = 0, length = 0;
	const struct phi_box_type *type;
	const struct phi_box *box;
	char text[128];

	for (type = phi_box_types; type->name; type++) {
		int count = 0;

		list_for_each_entry(box, &phi_boxes, node)
			count += box->type == type;
		length += scnprintf(text + length, sizeof(text) - length, "%s%d %s",
				    length ? ", " : "", count, type->name);
		nr_found += count;
		nr_possible += type->nr_boxes;
	}
	pr_info("%d of %d boxes (%s), 48-bit counters\n", nr_found, nr_possible, text);
}

static int __init add_boxes(void)
{
	const struct phi_box_type *type;
	int number, error, nr_unreachable = 0;

	for (type = phi_box_types; type->name; type++) {
		for (number = 0; number < type->nr_boxes; number++) {
			error = add_box(type, number, &nr_unreachable);
			if (error)
				return error;
		}
	}

	if (nr_unreachable)
		phi_pci_explain_unreachable(nr_unreachable);
	report_boxes();
	return list_empty(&phi_boxes) ? -ENODEV : 0;
}

static int __init check_boxes_are_ours(void)
{
	int taken;

	if (!x86_match_cpu(phi_uncore_cpus) || !phi_pmu_enabled())
		return -ENODEV;

	/* A hypervisor may answer every MSR with 0, which would pass for a count. */
	if (boot_cpu_has(X86_FEATURE_HYPERVISOR)) {
		pr_info("not available under a hypervisor\n");
		return -ENODEV;
	}

	/* A kernel that has this driver built in has intel_uncore stand back. */
	taken = IS_BUILTIN(CONFIG_PHI_PMU_UNCORE) ? 0 : phi_pmu_name_taken("uncore_cha_0");
	if (taken <= 0)
		return taken;

	pr_err("another driver has the boxes; %s\n", IS_MODULE(CONFIG_PERF_EVENTS_INTEL_UNCORE) ?
	       "unload or blacklist intel_uncore" :
	       "boot with initcall_blacklist=intel_uncore_init");
	return -EBUSY;
}

static int __init phi_uncore_init(void)
{
	int error = check_boxes_are_ours();

	if (error)
		return error;

	error = phi_hotplug_init();
	if (error)
		return error;

	phi_poll_init();
	error = add_boxes() ?: phi_identity_init();
	if (error)
		goto no_identity;

	error = phi_capture_init();
	if (error)
		goto no_capture;

	phi_suspend_init();

	/* Pairs with phi_pmu_event_init(), which must see all the set-up. */
	smp_store_release(&phi_uncore_ready, true);
	return 0;

no_capture:
	phi_identity_exit();
no_identity:
	remove_boxes();
	phi_hotplug_exit();
	return error;
}
module_init(phi_uncore_init);

/* Every open event holds the module, so there are none now. */
static void __exit phi_uncore_exit(void)
{
	phi_suspend_exit();
	phi_poll_exit();
	phi_capture_exit();
	phi_identity_exit();
	remove_boxes();
	phi_hotplug_exit();
}
module_exit(phi_uncore_exit);

MODULE_DESCRIPTION("Uncore performance counters of Intel Xeon Phi x200");
MODULE_LICENSE("GPL");
