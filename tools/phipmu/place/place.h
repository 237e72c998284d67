/* SPDX-License-Identifier: GPL-2.0 */
/* The two halves of "phipmu place". Each returns the command's status. */
#ifndef PHIPMU_PLACE_PLACE_H
#define PHIPMU_PLACE_PLACE_H

#include "common/sheet.h"
#include "topology/topology.h"

struct settings {
	const char *plan;
	bool has_budget;
	uint64_t budget;		/* by default, the free MCDRAM */
	uint64_t period;
	struct sheet sheet;
	char **command;

	struct phi_node nodes[PHI_MAX_NODES];
	int node_count;
	const char *scratch;		/* a temporary directory */
};

int make_plan(struct settings *settings);
int apply_plan(const struct settings *settings);

#define NOT_LOADED "is static or set-user-ID, or clears LD_PRELOAD, so its allocations cannot be seen"

#endif
