// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>

#include "counters.h"
#include "offcore.h"

static const struct phi_constraint *constraint_on(const struct phi_event *event)
{
	const struct phi_constraint *constraint = event->unit->constraints;

	for (; constraint && constraint->mask; constraint++) {
		if ((event->config[0] & constraint->mask) == constraint->code)
			return constraint;
	}
	return NULL;
}

static bool needs_fixed_counter(const struct phi_event *event)
{
	uint64_t config = event->config[0], umask = (config & PHI_SELECT_UMASK) >> 8;
	const struct phi_unit *unit = event->unit;

	if (!unit->fixed_code)
		return false;
	/* A box takes the code only if no other field is set. */
	if (unit->boxes)
		return (config & ~phi_stray_bits(event, 0) & ~phi_control_bits(event)) == unit->fixed_code;
	return !(config & PHI_SELECT_EVENT) && umask >= 1 && umask <= PHI_KNL_FIXED_COUNTERS;
}

unsigned int phi_event_counters(const struct phi_event *event)
{
	const struct phi_constraint *constraint = constraint_on(event);
	uint64_t only = phi_is_offcore(event) ? phi_offcore_event(event->config[1], 0) : 0;

	if (needs_fixed_counter(event))
		return 0;
	/* Each offcore register works with one counter. */
	if (only)
		return BIT_ULL(only == OFFCORE_EVENT_1);
	return constraint ? constraint->counters : BIT_ULL(event->unit->counters) - 1;
}

bool phi_watches_counter_0(const struct phi_event *event)
{
	const struct phi_constraint *constraint = constraint_on(event);

	return constraint && constraint->watches_counter_0;
}

int phi_find_watched(const struct phi_event *watcher, const struct phi_event *earlier, int count)
{
	while (count--) {
		if (earlier[count].unit == watcher->unit && earlier[count].box == watcher->box &&
		    phi_event_counters(&earlier[count]) == BIT_ULL(0))
			return count;
	}
	return phi_fail(EINVAL, PHI_E_NOTHING_TO_WATCH);
}
