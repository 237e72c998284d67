/* SPDX-License-Identifier: GPL-2.0 */
/* What doctor is asked about: events, or a whole perf command. */
#ifndef PHIPMU_DOCTOR_REQUEST_H
#define PHIPMU_DOCTOR_REQUEST_H

#include "events/events.h"

#define MAX_EVENTS 1024

enum asker { ASKS_OF_EVENTS, ASKS_OF_PERF_STAT, ASKS_OF_PERF_RECORD };

/* An event of the request, with the same index as in its list. */
struct asked {
	struct phi_event event;
	const char *typed;
	int leader;		/* the index of its group's first event, which may be its own */
	bool from_libpfm;	/* by perf's --pfm-events */
	bool is_event;		/* false if its text has a finding, and there is nothing to try */
};

struct request {
	struct phi_list list;
	struct asked *asked;
	char *list_error;	/* why the list was refused, or NULL */
	enum asker asker;
	bool as_json;

	/* What is to be counted. With none of them, it is the command. */
	bool all_cpus;
	const char *cpus, *threads;

	/* The rest is perf's alone. */
	bool has_command, by_sudo;
	const char *needs_cpus;		/* an option that works only with -a or -C */
	bool one_group, all_user, all_kernel;
	uint64_t period, frequency;	/* 0 where perf chooses */
	bool strict_frequency;
	uint64_t branch_types;		/* of branch records, or 0 */
};

#define for_each_asked(asked, request)					\
	for (struct asked *asked = (request)->asked;			\
	     asked < (request)->asked + (request)->list.size; asked++)

void add_events(struct request *request, const char *text, bool from_libpfm);
void free_request(struct request *request);

#endif
