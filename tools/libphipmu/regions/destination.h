/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The files that the environment asks for. */
#ifndef PHIPMU_REGIONS_DESTINATION_H
#define PHIPMU_REGIONS_DESTINATION_H

#include <stdbool.h>

/* NULL if it is empty, or if the program has more rights than its user. */
const char *phi_setting(const char *variable);

/*
 * What @pattern stands for in this process, to be freed. Where it does not keep the ranks
 * or a child apart, their number goes before the extension. NULL without memory.
 */
char *phi_own_path(const char *pattern, bool is_child);

/* From the root, for the program may change its directory. To be freed. */
char *phi_anchor_pattern(const char *pattern);

/* Fails if the file could not be written. It changes nothing. */
int phi_check_writable(const char *path);

#endif
