/* SPDX-License-Identifier: GPL-2.0 */
/* phipmu list --groups */
#ifndef PHIPMU_LIST_GROUPS_H
#define PHIPMU_LIST_GROUPS_H

#include "common/json.h"
#include "topology/topology.h"

enum style { STYLE_TEXT, STYLE_JSON, STYLE_NAMES };

/* Prints those that match, or adds them to @array. Returns how many. */
size_t list_groups(enum phi_chip chip, const char *pattern, enum style style, json_t *array);

#endif
