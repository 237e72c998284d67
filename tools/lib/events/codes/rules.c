// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <linux/perf_event.h>

#include "counters.h"
#include "offcore.h"
#include "rules.h"

static int check_core(const struct phi_event *event)
{
	if (!phi_event_counters(event) &&
	    event->config[0] & (PHI_SELECT_EDGE | PHI_SELECT_INVERT | PHI_SELECT_THRESHOLD))
		return phi_fail(EINVAL, PHI_E_FIXED_TAKES_NO_FIELDS,
				.value = event->config[0] & PHI_SELECT_CODE);
	return phi_offcore_check(event);
}

/* Intel requires the second bit of each pair. */
static int check_tor_filter(const struct phi_event *event)
{
	static const char *const pairs[][2] = {
		{ "filter_remote", "filter_local" }, { "filter_nm", "filter_nnm" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(pairs); i++) {
		if (phi_field_value(event, pairs[i][0]) && !phi_field_value(event, pairs[i][1]))
			return phi_fail(EINVAL, PHI_E_FILTER_ALONE, .subject = pairs[i][0],
					.hint = pairs[i][1]);
	}
	return 0;
}

static int check_box(const struct phi_event *event)
{
	uint64_t too_wide = phi_stray_bits(event, 0) & PHI_SELECT_THRESHOLD;

	if (too_wide)
		return phi_fail(EINVAL, PHI_E_THRESHOLD_TOO_WIDE, .bits = too_wide,
				.owner = event->unit->pmu);
	if ((event->config[0] & PHI_SELECT_EVENT) == PHI_BOX_CLOCK_TICKS) {
		if (!event->unit->fixed_code)
			return phi_fail(EINVAL, PHI_E_NO_FIXED_COUNTER, .owner = event->unit->pmu);
		if (phi_event_counters(event))
			return phi_fail(EINVAL, PHI_E_FIXED_TAKES_NO_FIELDS,
					.value = PHI_BOX_CLOCK_TICKS);
	}
	return phi_is_tor(event) ? check_tor_filter(event) : 0;
}

int phi_event_check(const struct phi_event *event)
{
	if (event->type != PERF_TYPE_RAW)
		return 0;
	return event->unit->boxes ? check_box(event) : check_core(event);
}
