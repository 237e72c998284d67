// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>

#include "entry.h"
#include "events/codes/offcore.h"
#include "key.h"

#define GROWTH 256

int phi_catalog_add(struct phi_catalog *catalog, const struct phi_entry *entry)
{
	char key[PHI_MAX_EVENT_TEXT];
	struct phi_entry *added;
	size_t *chain;

	phi_name_key(entry->name, key);
	chain = &catalog->chains[phi_hash(key, strlen(key)) % PHI_CATALOG_CHAINS];
	for (size_t i = *chain; i; i = catalog->entries[i - 1].earlier) {
		const struct phi_entry *old = &catalog->entries[i - 1];

		if (old->unit == entry->unit && old->type == entry->type && !strcmp(old->key, key))
			return 0;
	}
	if (catalog->size % GROWTH == 0) {
		added = realloc(catalog->entries, (catalog->size + GROWTH) * sizeof(*added));
		if (!added)
			return -ENOMEM;
		catalog->entries = added;
	}
	added = &catalog->entries[catalog->size++];
	*added = *entry;
	added->earlier = *chain;
	*chain = catalog->size;
	added->name = strdup(entry->name);
	added->key = strdup(key);
	added->meaning = strdup(entry->meaning);
	return added->name && added->key && added->meaning ? 0 : -ENOMEM;
}

void phi_catalog_empty(struct phi_catalog *catalog)
{
	memset(catalog->chains, 0, sizeof(catalog->chains));
	while (catalog->size) {
		struct phi_entry *entry = &catalog->entries[--catalog->size];

		free((char *)entry->name);
		free((char *)entry->key);
		free((char *)entry->meaning);
	}
}

struct phi_event phi_entry_event(enum phi_chip chip, const struct phi_entry *entry)
{
	return (struct phi_event) {
		.chip = chip,
		.unit = entry->unit,
		.box = PHI_ALL_BOXES,
		.type = entry->type,
		.config = { entry->config[0], entry->config[1] },
	};
}

bool phi_entry_names(const struct phi_entry *entry, const struct phi_event *event)
{
	uint64_t own_modifiers = entry->config[0] & ~PHI_SELECT_CODE;

	if (entry->unit != event->unit || entry->type != event->type)
		return false;
	if (event->type != PERF_TYPE_RAW)
		return entry->config[0] == event->config[0];
	if (phi_is_offcore(event))
		return entry->config[1] &&
		       entry->config[1] == (event->config[1] & ~OFFCORE_TOLERATED);
	if ((entry->config[0] ^ event->config[0]) & PHI_SELECT_CODE)
		return false;
	/* The edge bit is all that tells page walks from their cycles. */
	return !own_modifiers || event->config[0] & PHI_SELECT_EDGE;
}
