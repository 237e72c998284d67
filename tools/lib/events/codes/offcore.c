// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <linux/perf_event.h>

#include "offcore.h"

uint64_t phi_offcore_event(uint64_t value, uint64_t preferred)
{
	if (value & OFFCORE_ONLY_0)
		return value & OFFCORE_ONLY_1 ? 0 : OFFCORE_EVENT_0;
	return value & OFFCORE_ONLY_1 ? OFFCORE_EVENT_1 : preferred;
}

bool phi_is_offcore(const struct phi_event *event)
{
	return event->chip == PHI_KNL && !event->unit->boxes && event->type == PERF_TYPE_RAW &&
	       !((event->config[0] ^ OFFCORE_EVENT_0) & PHI_SELECT_EVENT);
}

static enum phi_cause why_refused(uint64_t value)
{
	if (value & OFFCORE_RESERVED)
		return PHI_E_OFFCORE_RESERVED;
	if (!phi_offcore_event(value, OFFCORE_EVENT_0))
		return PHI_E_OFFCORE_NO_REGISTER;
	if (!(value & OFFCORE_REQUESTS))
		return PHI_E_OFFCORE_NO_REQUEST;
	return value & ~OFFCORE_REQUESTS ? PHI_E_NONE : PHI_E_OFFCORE_NO_SUPPLIER;
}

static enum phi_cause why_nothing_matches(uint64_t value)
{
	if (value & (OFFCORE_ANY_RESPONSE | OFFCORE_OWN_TILE | OFFCORE_OUTSTANDING))
		return PHI_E_NONE;
	if (!(value & OFFCORE_SUPPLIERS))
		return PHI_E_OFFCORE_NO_SUPPLIER;
	return value & OFFCORE_SNOOPS ? PHI_E_NONE : PHI_E_OFFCORE_NO_SNOOP;
}

enum phi_offcore_verdict phi_offcore_judge(uint64_t value)
{
	if (why_refused(value))
		return OFFCORE_REFUSED;
	return why_nothing_matches(value) ? OFFCORE_MATCHES_NOTHING : OFFCORE_GOOD;
}

int phi_offcore_check(const struct phi_event *event)
{
	uint64_t value = event->config[1], code = event->config[0] & PHI_SELECT_CODE;

	if (!phi_is_offcore(event))
		return 0;
	if (code != OFFCORE_EVENT_0 && code != OFFCORE_EVENT_1)
		return phi_fail(EINVAL, PHI_E_OFFCORE_UMASK, .value = code >> 8);
	if (phi_offcore_judge(value) != OFFCORE_REFUSED)
		return 0;
	return phi_fail(EINVAL, why_refused(value), .value = value,
			.bits = value & OFFCORE_RESERVED ?: value & OFFCORE_ONLY_1);
}

bool phi_offcore_matches_nothing(const struct phi_event *event)
{
	uint64_t value = event->config[1];

	if (!phi_is_offcore(event) || phi_offcore_judge(value) != OFFCORE_MATCHES_NOTHING)
		return false;
	phi_fail(EINVAL, why_nothing_matches(value), .value = value);
	return true;
}

bool phi_offcore_mend(struct phi_event *event, uint64_t unwanted)
{
	uint64_t code = event->config[0] & PHI_SELECT_CODE;

	event->config[1] &= ~unwanted;
	event->config[0] &= ~PHI_SELECT_CODE;
	event->config[0] |= phi_offcore_event(event->config[1],
					      code == OFFCORE_EVENT_1 ? code : OFFCORE_EVENT_0);
	return phi_offcore_judge(event->config[1]) == OFFCORE_GOOD;
}
