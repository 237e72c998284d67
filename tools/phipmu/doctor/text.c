// SPDX-License-Identifier: GPL-2.0
/* What can be said of an event without asking the kernel. */
#include <linux/perf_event.h>
#include <stdlib.h>

#include "checks.h"
#include "common/cli.h"
#include "remedies.h"
#include "spelling.h"

#define USE_A_GOOD_VALUE \
	"'phipmu list offcore' has valid values; cpu/event=0xb7,umask=0x1,offcore_rsp=0x18000/ counts every request"
#define SEE_THE_SPELLING "'phipmu list' and 'phipmu explain' give the right spelling"

static void report_syntax(struct doctor *doctor)
{
	const struct phi_error *error = phi_last_error();
	char *fix = error->cause == PHI_E_NO_CLOSING_SLASH ? text_printf("use %s", error->hint) : NULL;

	if (error->cause == PHI_E_FOREIGN_EVENT)
		finding(doctor, VERDICT_SKIP, "event", NULL,
			"%s is none of the chip's counters, and was not tried", error->subject);
	else
		finding(doctor, VERDICT_FAIL, "event-syntax", fix ?: SEE_THE_SPELLING, "%s",
			phipmu_error());
	free(fix);
}

static void report_rule(struct doctor *doctor, const struct phi_event *event)
{
	bool reserved = phi_last_error()->cause == PHI_E_OFFCORE_RESERVED;
	char *message = text_printf("%s", phipmu_error()), *fix = NULL;
	struct phi_event mended = *event;

	if (phi_is_offcore(event)) {
		if (phi_offcore_mend(&mended, OFFCORE_RESERVED | refused_offcore_bits(doctor->chip)))
			fix = use_event(&mended);
		finding(doctor, VERDICT_FAIL, reserved ? "reserved-bit" : "offcore-value",
			fix ?: USE_A_GOOD_VALUE, "%s", message);
	} else {
		finding(doctor, VERDICT_FAIL, "event", SEE_THE_FIELDS, "%s", message);
	}
	free(message);
	free(fix);
}

/* The drivers leave them out, or else check_events() finds one refusing. */
static void check_stray_bits(struct doctor *doctor, const struct phi_event *event)
{
	char bits[PHI_MAX_BITS_TEXT];

	for (int word = 0; event->type == PERF_TYPE_RAW && word < 2; word++) {
		phi_name_bits("bit", phi_stray_bits(event, word), bits, sizeof(bits));
		if (*bits)
			finding(doctor, VERDICT_WARN, "reserved-bit",
				"clear what is reserved; 'phipmu explain' shows the fields",
				"%s sets reserved %s", word ? "config1" : "config", bits);
	}
}

static bool check_text(struct doctor *doctor, const struct request *request, struct asked *asked)
{
	const struct phi_list_entry *entry = &request->list.entries[asked - request->asked];
	struct phi_event *event = &asked->event;

	if (phi_event_parse(doctor->chip, asked->typed, event)) {
		report_syntax(doctor);
		return false;
	}
	if (phi_event_check(event)) {
		report_rule(doctor, event);
		return false;
	}
	if (request->asker && !asked->from_libpfm && !perf_may_parse(entry, event)) {
		char *fix = use_event(event);

		finding(doctor, VERDICT_FAIL, "event-syntax", fix,
			"phipmu takes %s, but perf does not", asked->typed);
		free(fix);
	}
	if (phi_offcore_matches_nothing(event))
		finding(doctor, VERDICT_WARN, "offcore-value", USE_A_GOOD_VALUE, "%s",
			phipmu_error());
	check_stray_bits(doctor, event);
	return true;
}

void check_texts(struct doctor *doctor, const struct request *request)
{
	if (request->list_error) {
		finding(doctor, VERDICT_FAIL, "event-syntax", "write a group as '{a,b}', in quotes",
			"%s", request->list_error);
		return;
	}
	for_each_asked(asked, request) {
		const struct phi_unit *unit;

		asked->is_event = check_text(doctor, request, asked);
		if (!asked->is_event)
			continue;
		unit = asked->event.unit;
		doctor->units |= BIT_ULL(unit - phi_units(doctor->chip));
		doctor->needs |= unit->boxes ? NEEDS_UNCORE : NEEDS_CORE;
		doctor->needs |= unit->extended_config ? NEEDS_MEMORY_BOXES : 0;
		doctor->needs |= phi_is_offcore(&asked->event) ? NEEDS_OFFCORE : 0;
	}
}
