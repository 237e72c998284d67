/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The text of a group, as Documentation/groups.rst describes it. */
#ifndef PHI_METRICS_GROUP_FILE_H
#define PHI_METRICS_GROUP_FILE_H

#include "group.h"

/* The files of tools/groups/, up to one without a name. The build makes this table. */
extern const struct phi_built_in_group {
	enum phi_chip chip;
	const char *name, *text;
} phi_built_in_groups[];

bool phi_is_group_file(const char *text);

/* Takes @text apart. Errors name the lines of @file. */
int phi_parse_group_file(struct phi_group *group, char *text, const char *file);

/* Returns -ENOENT, and records no error, if the chip has none of that name. */
int phi_load_built_in(enum phi_chip chip, const char *name, struct phi_group **out);

#endif
