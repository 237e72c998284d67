/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The threads that have regions, from their first one until the regions are closed. */
#ifndef PHIPMU_REGIONS_THREADS_H
#define PHIPMU_REGIONS_THREADS_H

#include "../set.h"
#include "plan.h"
#include "timeline.h"

struct phi_thread {
	struct phi_thread *next;
	int id;
	struct phi_rows *rows;
	/* When the thread ends this goes, and its rows stay. */
	struct phi_running *running;
};

struct phi_running {
	struct phi_thread *thread;
	struct phi_region *current, *last_begun;
	const struct phi_shortcut *shortcuts, *end_of_shortcuts;
	/* How many open regions have no record; plus 1 if a call has more to do than to count. */
	int detours;
	int refused;
	struct phipmu *set;
	struct phi_tree *tree;
	struct phi_calls *calls;	/* NULL without a timeline */
};

extern struct phi_regions {
	/* It changes whenever the threads are freed, which tells each that its pointer is stale. */
	uint64_t generation;
	bool is_open;
	struct phi_plan plan;
	char *timeline_path;		/* NULL if there is to be none */
	int timeline_fd, timeline_error;
} phi_regions __attribute__((__visibility__("hidden")));

extern __thread struct phi_own {
	struct phi_running *running;
	uint64_t generation;
} phi_own __attribute__((__tls_model__("initial-exec"), __visibility__("hidden")));

static inline bool phi_has_joined(void)
{
	return phi_own.generation == phi_regions.generation;
}

void phi_lock_regions(void);
void phi_unlock_regions(void);

/* For phi_regions.plan. The calling thread joins, so that a bad event fails here. */
int phi_threads_open(void);
void phi_threads_close(void);
int phi_join(void);

/* Whether this process is a fork of the one that opened the regions. */
bool phi_is_child(void);

/* These need the lock. */
void phi_write_calls(struct phi_running *running);
void phi_write_all_calls(void);
/* The sum, to be freed, at the head of a list of every thread's rows. NULL without memory. */
struct phi_rows *phi_collect(void);

#endif
