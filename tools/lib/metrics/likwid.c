// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A counter's name gives the box and a formula's variable. The kernel picks the counter. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "likwid.h"

/* Of a memory controller's four boxes, the last is its mesh side. */
#define BOXES_PER_IMC		4
#define CHANNELS_PER_IMC	3

static const struct {
	const char *counter, *pmu;
} boxes[] = {
	{ "PMC", "cpu" }, { "CBOX", "uncore_cha" }, { "EDBOX", "uncore_edc_eclk" },
	{ "EUBOX", "uncore_edc_uclk" }, { "MBOX", "uncore_imc" }, { "PBOX", "uncore_m2pcie" },
	{ "IBOX", "uncore_irp" }, { "WBOX", "uncore_pcu" }, { "UBOX", "uncore_ubox" },
};

/* The bits of config (word 0) or config1 that an option sets. */
static const struct option {
	const char *name;
	bool on_box;
	struct phi_field field;
} options[] = {
#define BITS(word, high, low) { "value", word, high, low, "" }
	{ "EDGEDETECT", false, BITS(0, 18, 18) }, { "EDGEDETECT", true, BITS(0, 18, 18) },
	{ "INVERT", false, BITS(0, 23, 23) }, { "INVERT", true, BITS(0, 23, 23) },
	{ "THRESHOLD", false, BITS(0, 31, 24) }, { "THRESHOLD", true, BITS(0, 31, 24) },
	{ "CONFIG", false, BITS(0, 7, 0) }, { "CONFIG", true, BITS(0, 7, 0) },
	{ "UMASK", false, BITS(0, 15, 8) }, { "UMASK", true, BITS(0, 15, 8) },
	{ "ANYTHREAD", false, BITS(0, 21, 21) },
	{ "MATCH0", false, BITS(1, 15, 0) }, { "MATCH1", false, BITS(1, 45, 16) },
	{ "TID", true, BITS(1, 8, 0) }, { "STATE", true, BITS(1, 26, 17) },
	{ "NID", true, BITS(1, 33, 32) }, { "MATCH1", true, BITS(1, 37, 36) },
	{ "OPCODE", true, BITS(1, 60, 41) }, { "MATCH0", true, BITS(1, 63, 61) },
#undef BITS
};

/* False if it is not the counter of a PMU. */
static bool name_pmu(const char *counter, char pmu[PHI_MAX_NAME])
{
	for (size_t i = 0; i < ARRAY_SIZE(boxes); i++) {
		size_t length = strlen(boxes[i].counter);
		const char *name = boxes[i].pmu;
		char *rest;
		long box;

		if (strncasecmp(counter, boxes[i].counter, length))
			continue;
		box = strtol(counter + length, &rest, 10);
		if (!strcmp(boxes[i].counter, "MBOX")) {
			long imc = box / BOXES_PER_IMC, place = box % BOXES_PER_IMC;

			name = place == CHANNELS_PER_IMC ? "uncore_imc_uclk" : name;
			box = place == CHANNELS_PER_IMC ? imc : imc * CHANNELS_PER_IMC + place;
		}
		/* In PBOX0 the number is the counter's. */
		snprintf(pmu, PHI_MAX_NAME, *rest && rest > counter + length ? "%s_%ld" : "%s", name, box);
		return true;
	}
	return false;
}

static int parse_event(enum phi_chip chip, const char *counter, const char *name,
		       struct phi_event *event)
{
	static const char *const fixed[][2] = {
		{ "FIXC0", "cpu/instructions/" }, { "FIXC1", "cpu/cycles/" }, { "FIXC2", "ref-cycles" },
	};
	char pmu[PHI_MAX_NAME], text[PHI_MAX_EVENT_TEXT + 1] = "";

	for (size_t i = 0; chip == PHI_KNL && i < ARRAY_SIZE(fixed); i++) {
		if (!strcasecmp(counter, fixed[i][0]))
			return phi_event_parse(chip, fixed[i][1], event);
	}
	if (!name_pmu(counter, pmu))
		return phi_fail(EINVAL, PHI_E_UNKNOWN_COUNTER, .subject = counter,
				.owner = phi_chip_name(chip));
	if (strcasestr(counter, "FIX"))
		name = "event=0xff";
	else if (!strcasecmp(name, "GENERIC_EVENT"))
		name = "event=0";
	phi_append(text, sizeof(text), "%s/%s/", pmu, name);
	return phi_event_parse(chip, text, event);
}

static int apply_option(struct phi_event *event, char *text)
{
	char *name = strsep(&text, "=");
	uint64_t value = 1;

	if (text) {
		char *end;

		/* It is hexadecimal, with or without 0x. */
		value = strtoull(text, &end, 16);
		if (*end || end == text)
			return phi_fail(EINVAL, PHI_E_NOT_A_NUMBER, .subject = name, .hint = text);
	}
	if (!event->unit->boxes && !strcasecmp(name, "KERNEL")) {
		event->kernel = value;
		return 0;
	}
	for (const struct option *option = options; option < options + ARRAY_SIZE(options); option++) {
		struct phi_field field = option->field;

		if (strcasecmp(name, option->name) || option->on_box != !!event->unit->boxes ||
		    event->type != PERF_TYPE_RAW)
			continue;
		if (!strcmp(option->name, "TID"))
			phi_field_set(event, phi_field_named(phi_units(PHI_KNL) + 1, "tid_en"), 1);
		field.name = option->name;
		event->config[field.word] &= ~phi_field_mask(&field);
		return phi_field_set(event, &field, value);
	}
	return phi_fail(EINVAL, PHI_E_UNKNOWN_OPTION, .subject = name);
}

/* The boxes are in the names of the counters already. */
static void keep_total_only(struct phi_group *group)
{
	struct phi_metric *metric = &group->metrics[group->metric_count - 1];

	if (metric->parts_from >= 0 && phi_counts_whole_chip(&group->events[metric->parts_from]))
		metric->parts_from = -1;
}

/* @rest is COUNTER[:OPTION[=VALUE]...]. */
static int add_event(struct phi_group *group, char *rest, const char *name)
{
	char *counter = strsep(&rest, ":"), title[PHI_MAX_EVENT_TEXT];
	struct phi_event event = { .chip = group->chip };
	int error = 0;

	if (!phi_sensor_named(name)) {
		error = parse_event(group->chip, counter, name, &event);
		while (!error && rest)
			error = apply_option(&event, strsep(&rest, ":"));
		/* As LIKWID counts. */
		event.user = !error && !event.unit->boxes;
	}
	snprintf(title, sizeof(title), "%s:%s", name, counter);
	error = error ?: phi_group_add_event(group, counter, name, &event) ?:
		phi_group_add_count(group, title);
	if (!error)
		keep_total_only(group);
	return error;
}

static int read_event(struct phi_group *group, char *line)
{
	char *counter = strsep(&line, WHITE_SPACE);

	if (!line)
		return phi_fail(EINVAL, PHI_E_LINE_MALFORMED, .hint = "COUNTER EVENT");
	return add_event(group, counter, phi_trim(line));
}

static int read_metric(struct phi_group *group, char *line)
{
	char *formula = line + strlen(line);
	int error;

	while (formula > line && !strchr(WHITE_SPACE, formula[-1]))
		formula--;
	if (formula == line)
		return phi_fail(EINVAL, PHI_E_LINE_MALFORMED, .hint = "NAME FORMULA");
	formula[-1] = '\0';
	error = phi_group_add_metric(group, &(struct phi_metric) {
		.name = phi_trim(line), .quantity = phi_quantity_named(""), .text = formula,
	});
	if (!error)
		keep_total_only(group);
	return error;
}

static bool begins_with_word(const char *line, const char *word)
{
	return strcspn(line, WHITE_SPACE) == strlen(word) && !strncasecmp(line, word, strlen(word));
}

int phi_parse_likwid_file(struct phi_group *group, char *text, const char *file)
{
	int (*read)(struct phi_group *group, char *line) = NULL;
	char *line;

	group->has_free_names = true;
	for (int number = 1; (line = phi_next_line(&text)) && strcasecmp(line, "LONG"); number++) {
		int error = 0;

		if (!*line || *line == '#' || begins_with_word(line, "REQUIRE_NOHT"))
			continue;
		if (!strcasecmp(line, "EVENTSET"))
			read = read_event;
		else if (!strcasecmp(line, "METRICS"))
			read = read_metric;
		else if (read)
			error = read(group, line);
		else if (begins_with_word(line, "SHORT"))
			error = phi_set_text(&group->summary, phi_trim(line + strlen("SHORT")));
		else
			error = phi_fail(EINVAL, PHI_E_NOT_A_GROUP);
		if (error)
			return phi_locate_error(error, file, number);
	}
	return 0;
}

int phi_parse_likwid_set(struct phi_group *group, char *text)
{
	int error = 0;

	group->has_free_names = true;
	for (char *event; !error && (event = strsep(&text, ","));) {
		char *name = phi_trim(strsep(&event, ":"));

		error = event ? add_event(group, phi_trim(event), name) :
			phi_fail(EINVAL, PHI_E_LINE_MALFORMED, .hint = "EVENT:COUNTER,EVENT:COUNTER");
	}
	return error;
}
