// SPDX-License-Identifier: GPL-2.0
/* What the kernel does with the events that the user asks about. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "checks.h"
#include "common/cli.h"
#include "kernel/kernel.h"
#include "remedies.h"

static void report_permission(struct doctor *doctor, const struct request *request,
			      const struct asked *asked, enum verdict verdict)
{
	const struct phi_event *event = &asked->event;
	bool whole = event->unit->boxes || request->all_cpus || request->cpus;
	int level, needed = 2;
	char fix[128];

	if (whole || (event->type == PERF_TYPE_RAW && phi_field_value(event, "any")))
		needed = 0;
	else if (event->kernel || request->all_kernel || verdict == VERDICT_WARN)
		needed = 1;
	phi_perf_paranoid(&level);
	if (level <= needed) {
		finding(doctor, verdict, "paranoid", "be root",
			"this user may not count %s in that way, or in that process", asked->typed);
		return;
	}
	snprintf(fix, sizeof(fix), "sysctl -w kernel.perf_event_paranoid=%d, or be root", needed);
	finding(doctor, verdict, "paranoid", fix,
		"kernel.perf_event_paranoid is %d, and %s needs %d or less%s", level, asked->typed,
		needed, whole ? ", because it counts the whole machine" :
		verdict == VERDICT_WARN ? ": perf will count user mode alone" : "");
}

static void report_tolerated_bits(struct doctor *doctor, const struct asked *asked)
{
	struct phi_event mended = asked->event;
	char bits[32], *use = NULL, *fix;

	phi_name_bits("bit", mended.config[1] & OFFCORE_TOLERATED, bits, sizeof(bits));
	if (phi_offcore_mend(&mended, OFFCORE_TOLERATED))
		use = use_event(&mended);
	fix = text_printf("%s%s%s", use ?: "", use ? ", which counts the same; or " : "", kernel_fix());
	finding(doctor, VERDICT_FAIL, "reserved-bit", fix,
		"this kernel refuses %s because of reserved %s, which the chip tolerates",
		asked->typed, bits);
	free(use);
	free(fix);
}

static void report_group(struct doctor *doctor, const struct request *request,
			 const struct asked *asked)
{
	const char *leader = request->asked[asked->leader].typed;

	if (asked->event.modifiers & PHI_MOD_WEAK)
		finding(doctor, VERDICT_WARN, "group", "split the group, to choose what is counted at once",
			"%s does not fit into the weak group of %s, which is taken apart",
			asked->typed, leader);
	else if (asked->event.modifiers & (PHI_MOD_PINNED | PHI_MOD_EXCLUSIVE))
		finding(doctor, VERDICT_FAIL, "group", "put the D or e after the closing brace",
			"%s is pinned or exclusive, which only a group's first event can be",
			asked->typed);
	else
		finding(doctor, VERDICT_FAIL, "group", "split the group, or let the events take turns",
			"the kernel cannot count %s at once with the events before it in the group of %s",
			asked->typed, leader);
}

static const char *fix_for_refusal(const struct request *request, const struct phi_event *event,
				   int error)
{
	bool sampled = request->asker == ASKS_OF_PERF_RECORD;

	if (error == -EIO)
		return SEE_DMESG;
	if (sampled && event->unit->boxes)
		return "a box cannot take samples: use perf stat -a, or phipmu capture";
	if (event->precise && request->asker == ASKS_OF_PERF_STAT)
		return "leave out the modifier p, which is for perf record";
	if (event->precise)
		return "use fewer p, or P for as many as work: few events are precise, and none on a card";
	if (request->branch_types)
		return "leave out -b, -j or --call-graph lbr: the chip has no such branch records for it";
	if (request->strict_frequency && error == -EINVAL)
		return "keep -F within kernel.perf_event_max_sample_rate";
	return SEE_THE_FIELDS;
}

static bool has_one_to_watch(const struct request *request, const struct asked *watcher)
{
	for (const struct asked *asked = request->asked; asked < watcher; asked++) {
		if (asked->is_event && asked->leader == watcher->leader &&
		    phi_find_watched(&watcher->event, &asked->event, 1) >= 0)
			return true;
	}
	return false;
}

/* False if there is no use in opening the event. */
static bool check_box(struct doctor *doctor, const struct request *request, const struct asked *asked)
{
	struct phi_box boxes[PHI_MAX_BOXES];
	char pmu[PHI_MAX_NAME];

	if (!phi_event_boxes(&asked->event, boxes)) {
		phi_box_name(asked->event.unit, asked->event.box, pmu);
		finding(doctor, VERDICT_FAIL, "event", "see the uncore check above",
			"this kernel has no PMU %s", pmu);
		return false;
	}
	if (phi_watches_counter_0(&asked->event) && !has_one_to_watch(request, asked)) {
		phi_fail(EINVAL, PHI_E_NOTHING_TO_WATCH);
		finding(doctor, VERDICT_FAIL, "event", "use a group, such as " WATCHING_GROUP,
			"%s, in the same braces", phipmu_error());
		return false;
	}
	return true;
}

static void report_outcome(struct doctor *doctor, const struct request *request,
			   const struct asked *asked, const struct outcome *outcome)
{
	enum phi_fault fault = phi_find_fault(&asked->event, &asked->typed, 1);
	enum phi_cause cause = fault ? phi_last_error()->cause : PHI_E_NONE;

	if (outcome->error == -EACCES || outcome->error == -EPERM)
		report_permission(doctor, request, asked, VERDICT_FAIL);
	else if (cause == PHI_E_OFFCORE_BITS_REFUSED)
		report_tolerated_bits(doctor, asked);
	else if (fault == PHI_FAULT_FATAL || (fault && !outcome->error))
		finding(doctor, fault == PHI_FAULT_FATAL ? VERDICT_FAIL : VERDICT_WARN, "event",
			fix_for_fault(cause), "%s", phipmu_error());
	else if (outcome->opens_alone)
		report_group(doctor, request, asked);
	else if (outcome->error)
		finding(doctor, VERDICT_FAIL, "event",
			fix_for_refusal(request, &asked->event, outcome->error),
			"the kernel refuses %s: %s", asked->typed, strerror(-outcome->error));
	else if (outcome->starved)
		finding(doctor, doctor->perf_in_use ? VERDICT_WARN : VERDICT_FAIL, "group",
			"pin fewer events, split the group, or switch off the NMI watchdog",
			"%s opens, but what is pinned leaves no counter for it or its group",
			asked->typed);
	else if (outcome->lost_kernel)
		report_permission(doctor, request, asked, request->asker ? VERDICT_WARN : VERDICT_FAIL);
	else
		finding(doctor, VERDICT_OK, "event", NULL, "the kernel accepts %s%s", asked->typed,
			phi_watches_counter_0(&asked->event) ?
			", but only in braces with the event that it watches" : "");
}

void check_events(struct doctor *doctor, const struct request *request)
{
	struct outcome *outcomes = allocate(request->list.size, sizeof(*outcomes));
	struct target targets[MAX_TARGETS];
	int target_count = check_targets(doctor, request, targets);

	check_groups(doctor, request);
	for_each_asked(asked, request) {
		if (asked->is_event && asked->event.unit->boxes)
			asked->is_event = check_box(doctor, request, asked);
	}
	for (int target = 0; target < target_count; target++) {
		for (int leader = 0; leader < request->list.size; leader++)
			try_group(request, leader, targets[target], outcomes);
	}
	if (target_count && !doctor->no_counting)
		try_scheduling(request, outcomes);
	for (int i = 0; target_count && i < request->list.size; i++) {
		if (request->asked[i].is_event)
			report_outcome(doctor, request, &request->asked[i], &outcomes[i]);
	}
	free(outcomes);
}
