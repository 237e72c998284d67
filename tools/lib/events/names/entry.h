/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A name with its code, and a list of those. */
#ifndef PHI_EVENTS_ENTRY_H
#define PHI_EVENTS_ENTRY_H

#include "events/codes/event.h"

struct phi_entry {
	const char *name;
	const char *key;		/* the name after phi_name_key() */
	const char *meaning;
	const struct phi_unit *unit;
	uint32_t type;
	uint64_t config[2];
	bool is_default;		/* the event's name alone stands for this unit mask */
	size_t earlier;			/* in its chain */
};

#define PHI_CATALOG_CHAINS 512

struct phi_catalog {
	struct phi_entry *entries;
	size_t size;
	size_t chains[PHI_CATALOG_CHAINS];	/* by the key's hash: 1 + the last entry's index */
	bool lacks_libpfm_names;	/* there is no libpfm4, or it does not know the chip */
};

/* Copies @entry's texts, and keeps an earlier entry of that name. Returns 0 or -ENOMEM. */
int phi_catalog_add(struct phi_catalog *catalog, const struct phi_entry *entry);
void phi_catalog_empty(struct phi_catalog *catalog);

#define phi_for_each_entry(entry, catalog)				\
	for (const struct phi_entry *entry = (catalog)->entries;	\
	     entry < (catalog)->entries + (catalog)->size; entry++)

struct phi_event phi_entry_event(enum phi_chip chip, const struct phi_entry *entry);

/* Whether @entry is a name of @event, apart from any threshold, filter or privilege level. */
bool phi_entry_names(const struct phi_entry *entry, const struct phi_event *event);

#endif
