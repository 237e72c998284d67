// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <stdio.h>

#include "catalog.h"
#include "offcore-names.h"
#include "sources.h"

static int add_offcore(struct phi_catalog *catalog, const struct phi_offcore_name *request)
{
	const struct phi_offcore_name *response;
	int error = 0;

	for (response = phi_offcore_responses; !error && response->name; response++) {
		uint64_t value = request->bits | response->bits;
		char name[PHI_MAX_NAME], meaning[128];
		struct phi_entry entry = {
			.name = name,
			.meaning = meaning,
			.unit = phi_units(PHI_KNL),
			.type = PERF_TYPE_RAW,
			.config = { phi_offcore_event(value, OFFCORE_EVENT_0), value },
		};

		snprintf(name, sizeof(name), "OFFCORE_RESPONSE.%s.%s", request->name,
			 response->name);
		snprintf(meaning, sizeof(meaning), "%s %s", request->meaning, response->meaning);
		if (phi_offcore_judge(value) == OFFCORE_GOOD)
			error = phi_catalog_add(catalog, &entry);
	}
	return error;
}

static int add_knl(struct phi_catalog *catalog)
{
	const struct phi_offcore_name *request = phi_offcore_requests;
	int error = 0;

	for (const struct phi_unit *unit = phi_units(PHI_KNL); !error && unit->pmu; unit++) {
		error = phi_catalog_add_amendments(catalog, unit);
		if (!error && unit->libpfm_name)
			error = phi_catalog_add_libpfm(catalog, unit);
	}
	for (; !error && request->name; request++)
		error = add_offcore(catalog, request);
	return error;
}

static int fill(struct phi_catalog *catalog, enum phi_chip chip)
{
	int error = phi_catalog_add_generic(catalog, chip);

	if (error || chip == PHI_OTHER)
		return error;
	return chip == PHI_KNC ? phi_catalog_add_knc(catalog) : add_knl(catalog);
}

const struct phi_catalog *phi_catalog(enum phi_chip chip)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static struct phi_catalog catalogs[PHI_KNL + 1];
	struct phi_catalog *catalog = &catalogs[chip];

	pthread_mutex_lock(&lock);
	if (!catalog->size && fill(catalog, chip)) {
		phi_catalog_empty(catalog);
		phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "the list of events");
		catalog = NULL;
	}
	pthread_mutex_unlock(&lock);
	return catalog;
}
