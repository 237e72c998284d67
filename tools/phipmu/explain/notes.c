// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/cli.h"
#include "common/output.h"
#include "notes.h"

static __printf(2, 3) void add_note(json_t *notes, const char *format, ...)
{
	char text[2 * PHI_MAX_BITS_TEXT];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	json_array_append_new(notes, json_text(text));
}

static void add_mainline_note(const struct phi_event *event, json_t *notes)
{
	char bits[PHI_MAX_BITS_TEXT], umask[32] = "";
	struct phi_event mended = *event;

	phi_name_bits("bit", event->config[1] & OFFCORE_TOLERATED, bits, sizeof(bits));
	if (!phi_offcore_mend(&mended, OFFCORE_TOLERATED)) {
		add_note(notes, "Mainline Linux refuses %s; a patched kernel does not.", bits);
		return;
	}
	if (mended.config[0] != event->config[0])
		sprintf(umask, " with umask %d", (int)phi_field_value(&mended, "umask"));
	add_note(notes, "Mainline Linux refuses %s; a patched kernel does not. 0x%" PRIx64 "%s works on both.",
		 bits, mended.config[1], umask);
}

static void add_offcore_notes(const struct phi_event *event, json_t *notes)
{
	uint64_t value = event->config[1], typed = event->config[0] & PHI_SELECT_CODE;
	uint64_t right = phi_offcore_event(value, typed);

	if (!value)
		add_note(notes, "This event needs a value: add offcore_rsp=, such as 0x18000 for every request.");
	if (phi_offcore_check(event))
		return;
	if (phi_offcore_matches_nothing(event))
		add_note(notes, "Warning: %s.", phipmu_error());
	add_note(notes, "The offcore value goes to MSR %s%s.",
		 right == OFFCORE_EVENT_0 ? "0x1a6" : "0x1a7",
		 right == typed ? "" : ", because the other cannot count it");
	if (value & OFFCORE_TOLERATED)
		add_mainline_note(event, notes);
}

static void add_counter_note(const struct phi_event *event, json_t *notes)
{
	unsigned int counters = phi_event_counters(event), count = __builtin_popcount(counters);
	char names[PHI_MAX_BITS_TEXT];

	phi_name_bits("counter", counters, names, sizeof(names));
	if (!counters && event->unit->boxes)
		add_note(notes, "This code stands for the box's fixed counter of clock ticks.");
	else if (!counters)
		add_note(notes, "This code stands for fixed counter %d, and works in no select register.",
			 (int)phi_field_value(event, "umask") - 1);
	else if (phi_watches_counter_0(event))
		add_note(notes, "It watches counter 0 from %s, and opens only in a group after event 0x11 or 0x36 of the same box: %s.",
			 names, WATCHING_GROUP);
	else if (count == 1)
		add_note(notes, "Only %s can count it, so two such events take turns.", names);
	else if (count < event->unit->counters)
		add_note(notes, "Only %s can count it, so more than %u such events take turns.",
			 names, count);
}

json_t *notes_on(const struct phi_event *event, bool has_name)
{
	uint64_t controls = event->config[0] & phi_control_bits(event);
	char bits[PHI_MAX_BITS_TEXT];
	json_t *notes = json_array();

	if (controls) {
		add_note(notes, "The 0x%02" PRIx64 " in bits 23:16 is for wrmsr. perf ignores it, and sets those bits itself%s.",
			 controls >> 16, event->unit->boxes ? "" : "; :u and :k choose the mode");
		add_note(notes, "Because of those bits, perf may warn that the event is \"not valid\". That is harmless.");
	}
	for (int word = 0; word < 2; word++) {
		phi_name_bits("bit", phi_stray_bits(event, word), bits, sizeof(bits));
		if (*bits)
			add_note(notes, "No field of %s has %s.", word ? "config1" : "config", bits);
	}
	if (phi_is_offcore(event))
		add_offcore_notes(event, notes);
	add_counter_note(event, notes);
	if (event->unit->boxes)
		add_note(notes, "It counts the whole chip: use perf stat -a.");

	if (event->chip == PHI_KNL && !event->unit->boxes && !has_name && !phi_is_offcore(event) &&
	    phi_offcore_judge(event->config[0]) == OFFCORE_GOOD)
		add_note(notes, "If this is an offcore value, ask for offcore_rsp=0x%" PRIx64 ".",
			 event->config[0]);
	return notes;
}
