/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* From a list of events to what one thread can really count. */
#ifndef PHIPMU_EVENT_LIST_H
#define PHIPMU_EVENT_LIST_H

#include "kernel/kernel.h"
#include "phipmu.h"

/* A parsed list of events, which any number of threads can open. */
struct phi_event_list {
	char *text;		/* the names point into it */
	int size;
	const char *names[PHIPMU_MAX_EVENTS];
	struct phi_event parsed[PHIPMU_MAX_EVENTS];
	struct phi_attr attrs[PHIPMU_MAX_EVENTS];
	int leaders[PHIPMU_MAX_EVENTS];		/* as in struct phi_list_entry */
	bool weak[PHIPMU_MAX_EVENTS];		/* it may leave a group that has no room */
};

/* On success the caller frees list->text. */
int phi_event_list_parse(const char *events, struct phi_event_list *list);

/* Fails if this kernel would open one of them, and count 0. */
int phi_event_list_check(const struct phi_event_list *list);

#endif
