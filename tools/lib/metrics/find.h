/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* From what a user types after -g to groups. */
#ifndef PHI_METRICS_FIND_H
#define PHI_METRICS_FIND_H

#include "group.h"

#define PHI_MAX_GROUPS 32

/* Starts as zeros. */
struct phi_groups {
	struct phi_group *at[PHI_MAX_GROUPS];
	int size;
};

/*
 * Adds a file, one of LIKWID's event sets, or a list of names and files with commas
 * between them. Also after an error, the caller frees the groups.
 */
int phi_groups_add(struct phi_groups *groups, enum phi_chip chip, const char *typed);
int phi_groups_add_built_in(struct phi_groups *groups, enum phi_chip chip);
void phi_groups_free(struct phi_groups *groups);

bool phi_groups_depend_on_mode(const struct phi_groups *groups);

#endif
