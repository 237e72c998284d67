// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>

#include "event.h"

uint64_t phi_field_get(const struct phi_event *event, const struct phi_field *field)
{
	return (event->config[field->word] & phi_field_mask(field)) >> field->low;
}

uint64_t phi_field_value(const struct phi_event *event, const char *name)
{
	const struct phi_field *field = phi_field_named(event->unit, name);

	return field ? phi_field_get(event, field) : 0;
}

int phi_field_set(struct phi_event *event, const struct phi_field *field, uint64_t value)
{
	uint64_t mask = phi_field_mask(field);

	if (value > mask >> field->low)
		return phi_fail(ERANGE, PHI_E_VALUE_TOO_LARGE, .subject = field->name,
				.value = value, .limit = mask >> field->low);
	event->config[field->word] = (event->config[field->word] & ~mask) | value << field->low;
	return 0;
}

static uint64_t mask_of(const struct phi_field *fields, int word)
{
	uint64_t mask = 0;

	for (; fields->name; fields++)
		mask |= fields->word == word ? phi_field_mask(fields) : 0;
	return mask;
}

uint64_t phi_control_bits(const struct phi_event *event)
{
	return mask_of(phi_control_fields(event->unit), 0);
}

uint64_t phi_stray_bits(const struct phi_event *event, int word)
{
	return event->config[word] & ~mask_of(event->unit->fields, word) &
	       ~mask_of(phi_control_fields(event->unit), word);
}

bool phi_is_tor(const struct phi_event *event)
{
	uint64_t code = event->config[0] & PHI_SELECT_EVENT;

	return (code == PHI_CHA_TOR_INSERTS || code == PHI_CHA_TOR_OCCUPANCY) &&
	       phi_field_named(event->unit, "filter_opc");
}
