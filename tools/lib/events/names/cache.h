/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Generic cache events, which perf and libpfm4 put together from a cache, an access and a result. */
#ifndef PHI_EVENTS_CACHE_H
#define PHI_EVENTS_CACHE_H

#include "events/codes/event.h"

/* Sets @event's type and config. False if @name is no such event. */
bool phi_cache_event(const char *name, struct phi_event *event);

/* perf's usual name. False if @config has none. */
bool phi_cache_name(uint64_t config, char name[PHI_MAX_NAME]);

#endif
