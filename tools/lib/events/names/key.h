/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* One form for all spellings of a name: capitals, underscores, and one word of each synonym. */
#ifndef PHI_EVENTS_KEY_H
#define PHI_EVENTS_KEY_H

#include "events/codes/event.h"

void phi_name_key(const char *name, char key[PHI_MAX_EVENT_TEXT]);

#endif
