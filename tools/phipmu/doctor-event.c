// SPDX-License-Identifier: GPL-2.0
/* An event that the user asks about. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "describe.h"
#include "doctor.h"
#include "machine.h"
#include "offcore.h"
#include "probe.h"

static void report_offcore_value(struct doctor *doctor, const struct phi_event *event)
{
	struct phi_event mended = *event;
	char fix[PHI_MAX_EVENT_TEXT + 8] = "use ";

	if (!(event->config[1] & OFFCORE_RESERVED)) {
		finding(doctor, VERDICT_FAIL, "offcore-value",
			"'phipmu list offcore' has valid values; offcore_rsp=0x18000 counts every request",
			"%s", phipmu_error());
		return;
	}
	mended.config[1] &= ~OFFCORE_RESERVED;
	perf_string(&mended, fix + strlen(fix));
	finding(doctor, VERDICT_FAIL, "reserved-bit", fix, "%s", phipmu_error());
}

bool check_event_text(struct doctor *doctor, const char *typed, struct phi_event *event)
{
	if (phi_event_parse(doctor->chip, typed, event)) {
		const char *slash = strchr(typed, '/');
		bool unclosed = slash && !strchr(slash + 1, '/');
		char *closed = unclosed ? text_printf("use %s/", typed) : NULL;

		finding(doctor, VERDICT_FAIL, "event-syntax",
			closed ?: "'phipmu list' and 'phipmu explain' give the right spelling", "%s",
			phipmu_error());
		free(closed);
		return false;
	}
	if (phi_offcore_check(event)) {
		report_offcore_value(doctor, event);
		return false;
	}
	doctor->needs |= event->unit->boxes ? NEEDS_UNCORE : NEEDS_CORE;
	doctor->needs |= event->unit->extended_config ? NEEDS_MEMORY_BOXES : 0;
	doctor->needs |= phi_is_offcore(event) ? NEEDS_OFFCORE : 0;
	return true;
}

static void check_stray_bits(struct doctor *doctor, const struct phi_event *event)
{
	char bits[320];

	for (int word = 0; event->type == PERF_TYPE_RAW && word < 2; word++) {
		phi_name_bits(stray_bits(event, word), bits, sizeof(bits));
		if (*bits)
			finding(doctor, VERDICT_FAIL, "reserved-bit",
				"clear what is reserved; 'phipmu explain' shows the fields",
				"%s sets reserved %s", word ? "config1" : "config", bits);
	}
}

static void check_scope(struct doctor *doctor, const char *typed, enum scope scope)
{
	if (scope == SCOPE_COMMAND)
		finding(doctor, VERDICT_FAIL, "system-wide", "add -a: perf stat -a -e ...",
			"-a is missing: %s counts the whole chip, and an older perf says <not supported>",
			typed);
	else if (scope == SCOPE_UNKNOWN)
		finding(doctor, VERDICT_WARN, "system-wide", "give perf -a: perf stat -a -e ...",
			"%s counts the whole chip; without -a, an older perf says <not supported>", typed);
}

static bool find_box(const struct phi_event *event, struct box *box)
{
	if (event->box != PHI_ALL_BOXES)
		return machine_box(event->unit, event->box, box);
	for (unsigned int number = 0; number < event->unit->boxes; number++) {
		if (machine_box(event->unit, number, box))
			return true;
	}
	return false;
}

static void report_permission(struct doctor *doctor, const char *typed, int needed)
{
	char fix[128];
	int level;

	phi_perf_paranoid(&level);
	snprintf(fix, sizeof(fix), "sysctl -w kernel.perf_event_paranoid=%d, or be root", needed);
	finding(doctor, VERDICT_FAIL, "paranoid", fix,
		"kernel.perf_event_paranoid is %d, and %s needs %d or less%s", level, typed, needed,
		needed ? "" : ", because it counts the whole machine");
}

static void report_refusal(struct doctor *doctor, const char *typed,
			   const struct phi_event *event, int error)
{
	uint64_t tolerated = phi_is_offcore(event) ? event->config[1] & OFFCORE_TOLERATED : 0;
	char bits[32], *fix;

	if (!tolerated || error != -EINVAL) {
		finding(doctor, VERDICT_FAIL, "event",
			error == -EIO ? "see 'dmesg | grep Perf'" :
			"'phipmu explain' shows its fields, and 'phipmu list' this chip's events",
			"the kernel refuses %s: %s", typed, strerror(-error));
		return;
	}
	phi_name_bits(tolerated, bits, sizeof(bits));
	fix = text_printf("use offcore_rsp=0x%" PRIx64 ", which counts the same; or %s",
			  event->config[1] & ~tolerated, kernel_fix());
	finding(doctor, VERDICT_FAIL, "reserved-bit", fix,
		"this kernel refuses %s because of reserved %s, which the chip tolerates", typed,
		bits);
	free(fix);
}

void check_event(struct doctor *doctor, const char *typed, const struct phi_event *event,
		 enum scope scope)
{
	int cpus[MAX_CPUS] = { -1 }, error;
	struct phi_attr attr;
	struct box box;

	check_stray_bits(doctor, event);
	phi_attr_init(&attr, event);
	if (event->unit->boxes) {
		check_scope(doctor, typed, scope);
		if (!find_box(event, &box)) {
			phi_box_name(event->unit, event->box, box.name);
			finding(doctor, VERDICT_FAIL, "event", "see the uncore check above",
				"this kernel has no PMU %s", box.name);
			return;
		}
		attr.type = box.type;
		cpus[0] = box.cpu;
	} else if (scope == SCOPE_SYSTEM) {
		machine_online_cpus(cpus);
	}

	error = probe_open(&attr, cpus[0]);
	if (error == -EACCES)
		report_permission(doctor, typed, cpus[0] >= 0 ? 0 : event->kernel ? 1 : 2);
	else if (error)
		report_refusal(doctor, typed, event, error);
	else if (phi_is_offcore(event) && phi_offcore_ignored())
		finding(doctor, VERDICT_FAIL, "event", kernel_fix(),
			"%s opens, but this kernel ignores its offcore value", typed);
	else
		finding(doctor, VERDICT_OK, "event", NULL, "the kernel accepts %s", typed);
}
