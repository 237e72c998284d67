/* SPDX-License-Identifier: GPL-2.0 */
/* A plan as a text file. Documentation/place.rst has the format. */
#ifndef PHIPMU_PLACE_PLAN_H
#define PHIPMU_PLACE_PLAN_H

#include "modules.h"
#include "sites.h"

#define MIB		(1024.0 * 1024)
#define NO_LIMIT	UINT64_MAX

struct plan {
	uint64_t budget;
	struct phi_order *orders;	/* sorted by key */
	size_t size;
	struct plan_module {
		const char *build, *path;
	} *modules;
	size_t module_count;
	char *text;
};

/* Such as 512M or "1.5 GiB"; the units are powers of 1024. */
bool parse_size(const char *text, uint64_t *bytes);

/* What a site is called: for a static array, its name and its module. */
struct origin describe_site(const struct site *site);

void plan_write(const struct sites *sites, uint64_t budget, FILE *out);
/* It dies on an error. */
void plan_load(struct plan *plan, const char *path);

#endif
