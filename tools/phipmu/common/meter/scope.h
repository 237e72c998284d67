/* SPDX-License-Identifier: GPL-2.0 */
/* Whom the core events count, and into which parts their counts are split. */
#ifndef PHIPMU_COMMON_METER_SCOPE_H
#define PHIPMU_COMMON_METER_SCOPE_H

#include <sys/types.h>

#include "topology/topology.h"

enum split { SPLIT_NONE, SPLIT_CPU, SPLIT_CORE, SPLIT_TILE, SPLIT_NODE };

/* Up to NULL. The first is "". */
extern const char *const split_names[];

struct scope {
	/* With none of them, whatever runs on the CPUs. Their new threads and children count too. */
	pid_t *threads;
	size_t thread_count;
	bool waits_for_exec;		/* the one thread is a command that has yet to begin */
	pid_t *processes;		/* those of -p */
	size_t process_count;

	bool has_cpu_list;
	bool cpus[PHI_MAX_CPUS];
	enum split split;
};

/* These take what the user typed, and die on an error. */
void scope_add_processes(struct scope *scope, const char *list);
void scope_add_cpus(struct scope *scope, const char *list);

/* @pid may be 0 in a dry run. */
void scope_set_command(struct scope *scope, pid_t pid);

/* Whether there were processes, and all have ended. */
bool scope_has_ended(const struct scope *scope);

/* Whether a core event needs a counter on each CPU. */
static inline bool scope_is_by_cpu(const struct scope *scope)
{
	return !scope->thread_count || scope->has_cpu_list || scope->split;
}

/* The number of the CPU itself, or of its core, tile or node; or -1. */
int scope_part_of(const struct scope *scope, int cpu);

#endif
