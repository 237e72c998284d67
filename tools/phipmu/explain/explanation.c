// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <linux/perf_event.h>
#include <string.h>

#include "common/machine.h"
#include "common/output.h"
#include "explanation.h"
#include "notes.h"
#include "phipmu.h"

/* JSON's numbers do not hold 64 bits. */
static json_t *json_hex(uint64_t value)
{
	char text[24];

	sprintf(text, "0x%" PRIx64, value);
	return json_string(text);
}

static const struct phi_field *field_at(const struct phi_event *event, int word, int bit)
{
	const struct phi_field *lists[] = { event->unit->fields, phi_control_fields(event->unit) };

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
		for (const struct phi_field *field = lists[i]; field->name; field++) {
			if (field->word == word && field->low == bit)
				return field;
		}
	}
	return NULL;
}

static json_t *fields(const struct phi_event *event)
{
	json_t *array = json_array();

	for (int bit = 0; bit < 128; bit++) {
		const struct phi_field *field = field_at(event, bit / 64, bit % 64);

		/* The event code and the unit mask mean something even when they are 0. */
		if (field && (phi_field_get(event, field) || !bit || bit == 8))
			json_array_append_new(array, json_pack("{ss,ss,si,si,so,ss}",
				"name", field->name, "word", field->word ? "config1" : "config",
				"high", field->high, "low", field->low,
				"value", json_hex(phi_field_get(event, field)),
				"meaning", field->meaning));
	}
	return array;
}

static json_t *offcore_bits(uint64_t value)
{
	json_t *array = json_array();

	for (int bit = 0; bit < 64; bit++) {
		if (value & BIT_ULL(bit))
			json_array_append_new(array, json_pack("{si,ss}", "bit", bit, "meaning",
							       phi_offcore_bit_meaning(bit)));
	}
	return array;
}

/* The name that was typed, or else the first with the most bits. */
static const struct phi_entry *best_name(const struct phi_event *event, const char *typed)
{
	const struct phi_catalog *catalog = catalog_of(event->chip);
	const struct phi_entry *best = NULL;
	char key[PHI_MAX_EVENT_TEXT];
	size_t best_rank = 0;

	phi_name_key(typed, key);
	phi_for_each_entry(entry, catalog) {
		size_t rank = strstr(key, entry->key) ? strlen(entry->key) :
							1U + (entry->config[0] > PHI_SELECT_CODE);

		if (rank > best_rank && phi_entry_names(entry, event)) {
			best = entry;
			best_rank = rank;
		}
	}
	return best;
}

static void add_names(json_t *object, const struct phi_event *event, const char *typed)
{
	const struct phi_catalog *catalog = catalog_of(event->chip);
	const struct phi_entry *best = best_name(event, typed);
	json_t *names = json_array();

	phi_for_each_entry(entry, catalog) {
		if (best && phi_entry_names(entry, event) && entry->config[0] == best->config[0])
			json_array_insert_new(names, entry == best ? 0 : json_array_size(names),
					      json_string(entry->name));
	}
	json_object_set_new(object, "names", names);
	json_object_set_new(object, "description", best ? json_text(best->meaning) : json_null());
}

/* What a wrmsr script writes to count the same. */
static uint64_t select_value(const struct phi_event *event)
{
	uint64_t value = event->config[0] | PHI_SELECT_ENABLE;

	if (event->unit->boxes || value & (PHI_SELECT_USER | PHI_SELECT_KERNEL))
		return value;
	return value | (event->user || !event->kernel ? PHI_SELECT_USER : 0) |
	       (event->kernel || !event->user ? PHI_SELECT_KERNEL : 0);
}

json_t *explain(const char *typed, struct phi_event *event)
{
	char perf[PHI_MAX_EVENT_TEXT], pmu[PHI_MAX_NAME];
	json_t *object;

	phi_perf_string(event, perf);
	phi_box_name(event->unit, event->box, pmu);
	object = json_pack("{so,ss,ss,ss}", "event", json_text(typed), "chip", phi_chip_id(event->chip),
			   "pmu", pmu, "perf", perf);
	phi_generic_resolve(event);
	add_names(object, event, typed);
	if (event->type != PERF_TYPE_RAW)
		return object;

	json_object_set_new(object, "config", json_hex(event->config[0] & ~phi_control_bits(event)));
	json_object_set_new(object, "config1", json_hex(event->config[1]));
	json_object_set_new(object, "select", json_hex(select_value(event)));
	json_object_set_new(object, "fields", fields(event));
	if (phi_is_offcore(event))
		json_object_set_new(object, "offcore", offcore_bits(event->config[1]));
	json_object_set_new(object, "notes",
			    notes_on(event, json_array_size(json_object_get(object, "names"))));
	/* A select value such as 0x4301b7 is right as far as it goes, and has a note. */
	if (phi_event_check(event) &&
	    (event->config[1] || phi_last_error()->cause != PHI_E_OFFCORE_NO_REQUEST))
		json_object_set_new(object, "error", json_text(phipmu_error()));
	return object;
}
