// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Intel's event names, from libpfm4's tables. Its encoder is not used: that
 * serves only the chip it runs on, and only its own spellings.
 */
#include "sources.h"

#ifdef HAVE_LIBPFM
#include <linux/perf_event.h>
#include <perfmon/pfmlib.h>
#include <stdio.h>
#include <string.h>

#include "events/codes/offcore.h"

static int add_event(struct phi_catalog *catalog, const struct phi_unit *unit, int index)
{
	pfm_event_info_t event = { .size = sizeof(event) };
	struct phi_entry entry = { .unit = unit, .type = PERF_TYPE_RAW };
	bool has_umask = false;
	int error = 0;

	if (pfm_get_event_info(index, PFM_OS_NONE, &event) != PFM_SUCCESS)
		return 0;
	if (!unit->boxes && (event.code == OFFCORE_EVENT_0 || event.code == OFFCORE_EVENT_1))
		return 0;

	for (int i = 0; !error && i < event.nattrs; i++) {
		pfm_event_attr_info_t umask = { .size = sizeof(umask) };
		char name[PHI_MAX_NAME], meaning[1024];

		if (pfm_get_event_attr_info(index, i, PFM_OS_NONE, &umask) != PFM_SUCCESS ||
		    umask.type != PFM_ATTR_UMASK)
			continue;
		has_umask = true;
		snprintf(name, sizeof(name), "%s.%s", event.name, umask.name);
		entry.name = name;
		/* A box's unit masks are described by little more than their names. */
		snprintf(meaning, sizeof(meaning), "%s (%s)", event.desc, umask.desc);
		entry.meaning = unit->boxes ? meaning : umask.desc;
		entry.config[0] = event.code | umask.code << 8;
		entry.is_default = umask.is_dfl;
		error = phi_catalog_add(catalog, &entry);
	}
	if (has_umask)
		return error;
	entry.name = event.name;
	entry.meaning = event.desc;
	entry.config[0] = event.code;
	return phi_catalog_add(catalog, &entry);
}

int phi_catalog_add_libpfm(struct phi_catalog *catalog, const struct phi_unit *unit)
{
	int status = pfm_initialize(), error = 0;
	char name[PHI_MAX_NAME];

	snprintf(name, sizeof(name), "%s%s", unit->libpfm_name, unit->boxes > 1 ? "0" : "");

	/* Not up to PFM_PMU_MAX, since the library may be newer than its header was. */
	for (int id = PFM_PMU_NONE; status == PFM_SUCCESS || status == PFM_ERR_NOTSUPP; id++) {
		pfm_pmu_info_t pmu = { .size = sizeof(pmu) };

		status = pfm_get_pmu_info(id, &pmu);
		if (status != PFM_SUCCESS || strcmp(pmu.name, name))
			continue;
		for (int index = pmu.first_event; !error && index >= 0;
		     index = pfm_get_event_next(index))
			error = add_event(catalog, unit, index);
		return error;
	}
	catalog->lacks_libpfm_names = true;
	return 0;
}
#else
int phi_catalog_add_libpfm(struct phi_catalog *catalog, const struct phi_unit *unit)
{
	(void)unit;
	catalog->lacks_libpfm_names = true;
	return 0;
}
#endif
