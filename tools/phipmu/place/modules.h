/* SPDX-License-Identifier: GPL-2.0 */
/* The files of a program, and the names that they give to spots. */
#ifndef PHIPMU_PLACE_MODULES_H
#define PHIPMU_PLACE_MODULES_H

#include "place/place.h"

struct array {
	const char *name;
	uint64_t offset, size;
};

struct module {
	uint64_t spot;
	char *path, *build;
	struct array *arrays;		/* the static ones that are large enough */
	size_t array_count;
	bool is_in_plan;
	struct Dwfl *session;
	struct Dwfl_Module *symbols;	/* or NULL */
	struct module *next;
};

extern struct module *modules;

/* Adds it if it is new. */
struct module *module_for(const struct phi_news *news);
struct module *module_of(uint64_t spot);

/* What tells this build of a file from others, to be freed; or NULL if it cannot be read. */
char *build_of(const char *path);

/* Each is "" where it is unknown. */
struct origin {
	char *function, *line;
	char *caller;			/* the next line up, which tells the users of a wrapper apart */
};

struct origin origin_of(const struct phi_stack *stack);
void origin_free(struct origin *origin);

#endif
