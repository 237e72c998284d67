// SPDX-License-Identifier: GPL-2.0
/*
 * /sys/kernel/phi_pmu tells tools that a driver of this folder runs the core
 * PMU, and what it can do. The PMU's own directory would not serve: 2.6.34 has
 * none, and 3.10 lets a back end add only formats and events to it.
 */

#include <linux/init.h>
#include <linux/kernel.h>
#include <linux/kobject.h>
#include <linux/sysfs.h>

#include <asm/phi_pmu.h>

static const char *phi_chip;
static char phi_abilities[96];

void __init phi_pmu_set_chip(const char *chip)
{
	phi_chip = chip;
}

void __init phi_pmu_add_ability(const char *word)
{
	if (*phi_abilities)
		strlcat(phi_abilities, " ", sizeof(phi_abilities));
	strlcat(phi_abilities, word, sizeof(phi_abilities));
}

static ssize_t chip_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	return sprintf(page, "%s\n", phi_chip);
}

static ssize_t abilities_show(struct kobject *kobj, struct kobj_attribute *attr, char *page)
{
	return sprintf(page, "%s\n", phi_abilities);
}

static struct kobj_attribute chip_attr = __ATTR_RO(chip);
static struct kobj_attribute abilities_attr = __ATTR_RO(abilities);
static struct attribute *phi_identity_attrs[] = { &chip_attr.attr, &abilities_attr.attr, NULL };

static const struct attribute_group phi_identity_group = {
	.name	= "phi_pmu",
	.attrs	= phi_identity_attrs,
};

static int __init phi_identity_init(void)
{
	return phi_chip ? sysfs_create_group(kernel_kobj, &phi_identity_group) : 0;
}
device_initcall(phi_identity_init);
