// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Each of our drivers has a folder in /sys/kernel while it runs its PMUs. Those
 * of the first release have none, and are known by what only they offer.
 */
#include <string.h>

#include "driver.h"
#include "perf.h"

#define CORE_DRIVER	"/sys/kernel/phi_pmu"
#define UNCORE_DRIVER	"/sys/kernel/phi_uncore"
#define CORE_PMU	PHI_PMU_DIRECTORY "/cpu"

static bool is_first_core_driver(enum phi_chip chip)
{
	const struct phi_attr without_guests = {
		.type = PERF_TYPE_HARDWARE,
		.config = PERF_COUNT_HW_BRANCH_INSTRUCTIONS,
		.flags = PHI_ATTR_DISABLED | PHI_ATTR_EXCLUDE_KERNEL | PHI_ATTR_EXCLUDE_GUEST,
	};

	if (chip == PHI_KNL)
		return phi_file_exists(CORE_PMU "/events/offcore_response_any_request_mcdram");
	if (phi_file_exists(CORE_PMU "/format"))
		return phi_file_exists(CORE_PMU "/events/l2_data_read_miss_mem_fill");
	/* A 2.6 kernel has no aliases, but there only our driver takes exclude_guest. */
	return !phi_perf_try(&without_guests, -1);
}

/* Not by /sys/module, which lists a built-in driver under phi_pmu=off too. */
static bool is_first_uncore_driver(void)
{
	char name[PHI_MAX_NAME];

	phi_for_each_unit(unit, PHI_KNL) {
		for (unsigned int box = 0; unit->fixed_code && box < unit->boxes; box++) {
			phi_box_name(unit, box, name);
			if (phi_file_exists(PHI_PMU_DIRECTORY "/%s/events/fixed_clockticks", name))
				return true;
		}
	}
	return false;
}

bool phi_core_driver_is_ours(enum phi_chip chip)
{
	return phi_file_exists(CORE_DRIVER) || is_first_core_driver(chip);
}

bool phi_uncore_driver_is_ours(void)
{
	return phi_file_exists(UNCORE_DRIVER) || is_first_uncore_driver();
}

static bool lists(const char *driver, const char *ability)
{
	char line[4096], *rest = line, *word;

	phi_read_file(line, sizeof(line), "%s/abilities", driver);
	while ((word = strsep(&rest, " "))) {
		if (!strcmp(word, ability))
			return true;
	}
	return false;
}

bool phi_uncore_driver_can(const char *ability)
{
	return lists(UNCORE_DRIVER, ability);
}

bool phi_core_driver_lacks(const char *ability)
{
	return phi_file_exists(CORE_DRIVER) && !lists(CORE_DRIVER, ability);
}
