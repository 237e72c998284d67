// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <inttypes.h>
#include <linux/perf_event.h>
#include <string.h>

#include "describe.h"
#include "events/names/generic.h"
#include "modifier.h"

static void append_terms(const struct phi_event *event, char *text)
{
	const char *separator = "";

	if (phi_stray_bits(event, 0) || phi_stray_bits(event, 1)) {
		phi_append(text, PHI_MAX_EVENT_TEXT, "config=0x%" PRIx64 ",config1=0x%" PRIx64,
			   event->config[0] & ~phi_control_bits(event), event->config[1]);
		return;
	}
	for (const struct phi_field *field = event->unit->fields; field->name; field++) {
		uint64_t value = phi_field_get(event, field);

		if (value || field == event->unit->fields)
			phi_append(text, PHI_MAX_EVENT_TEXT,
				   field->high == field->low ? "%s%s=%" PRIu64 : "%s%s=0x%" PRIx64,
				   separator, field->name, value);
		separator = ",";
	}
}

void phi_perf_string(const struct phi_event *event, char text[PHI_MAX_EVENT_TEXT])
{
	if (event->type == PERF_TYPE_RAW) {
		phi_box_name(event->unit, event->box, text);
		strcat(text, "/");
		append_terms(event, text);
		phi_append(text, PHI_MAX_EVENT_TEXT, "/");
	} else {
		phi_generic_name(event, text);
		if (event->user || event->kernel || event->precise || event->modifiers)
			strcat(text, ":");
	}
	phi_append(text, PHI_MAX_EVENT_TEXT, "%s%s%.*s", event->user ? "u" : "",
		   event->kernel ? "k" : "", event->precise, "ppp");
	for (size_t bit = 0; bit < strlen(PHI_MOD_LETTERS); bit++) {
		if (event->modifiers & BIT_ULL(bit))
			phi_append(text, PHI_MAX_EVENT_TEXT, "%c", PHI_MOD_LETTERS[bit]);
	}
}
