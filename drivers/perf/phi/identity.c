// SPDX-License-Identifier: GPL-2.0
/* /sys/kernel/phi_uncore tells tools that this driver has the boxes, and what it can do. */

#include "uncore.h"

#include <linux/kobject.h>

static ssize_t abilities_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	return sysfs_emit(page, "cha-filters whole-counters counter0-occupancy%s\n",
			  PHI_HAS_CAPTURE ? " capture" : "");
}

static struct kobj_attribute abilities_attr = __ATTR_RO(abilities);
static struct attribute *identity_attrs[] = { &abilities_attr.attr, NULL };

static const struct attribute_group identity_group = {
	.name	= KBUILD_MODNAME,
	.attrs	= identity_attrs,
};

int phi_identity_init(void)
{
	return sysfs_create_group(kernel_kobj, &identity_group);
}

void phi_identity_exit(void)
{
	sysfs_remove_group(kernel_kobj, &identity_group);
}
