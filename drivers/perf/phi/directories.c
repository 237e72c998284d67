// SPDX-License-Identifier: GPL-2.0
/*
 * A PMU's format/ and events/ in sysfs. The first box of a type has them, and
 * the others have links: copies for all 38 CHAs would be over 3,000 files.
 */

#include "uncore.h"

static int add_directory(struct phi_pmu *pmu, const char *name, const struct attribute_group *files,
			 struct kobject **own, struct kobject *shared)
{
	struct kobject *parent = &pmu->pmu.dev->kobj;

	if (shared)
		return sysfs_create_link(parent, shared, name);

	*own = kobject_create_and_add(name, parent);
	return *own ? sysfs_create_group(*own, files) : -ENOMEM;
}

/* @first is the first box of the type, which may be @pmu's own. */
int phi_directories_add(struct phi_pmu *pmu, const struct phi_box *first)
{
	const struct phi_box_type *type = first->type;
	int error;

	/* The perf core goes on without sysfs if its bus fails to register. */
	if (!pmu->pmu.dev)
		return 0;

	error = add_directory(pmu, "format", &type->formats, &pmu->formats, first->pmu.formats);

	/* A box's second PMU has no named events, or perf would count each of them twice. */
	if (error || !type->aliases.attrs || pmu != &pmu->box->pmu)
		return error;
	return add_directory(pmu, "events", &type->aliases, &pmu->aliases, first->pmu.aliases);
}

static void remove_directory(struct kobject *directory)
{
	if (directory) {
		kobject_del(directory);
		kobject_put(directory);
	}
}

/* Also after a failure to add them. Links go with the PMU's device. */
void phi_directories_remove(struct phi_pmu *pmu)
{
	remove_directory(pmu->aliases);
	remove_directory(pmu->formats);
}
