// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The syntax of events: perf's "pmu/terms/", libpfm4's "pmu::name", and bare names. */
#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "catalog.h"
#include "offcore.h"

#define SEPARATORS ",\r\n"

/* Terms that matter to perf's output or sampling, but not to what is counted. */
static const char *const idle_terms[] = { "name", "period", "freq" };

/* With their colon. @open is a group's opening brace. */
static const char *group_modifiers(const char *open, int *length)
{
	const char *end = open + 1 + strcspn(open + 1, "{}");

	*length = 0;
	if (*end == '}') {
		end += 1 + strspn(end + 1, " \t");
		if (*end == ':')
			*length = strcspn(end, SEPARATORS "{}/");
	}
	return end;
}

char *phi_event_ungroup(const char *list)
{
	bool in_terms = false, has_event = false;
	const char *modifiers = "";
	char *copy = NULL;
	int length = 0;
	size_t size;
	FILE *out = open_memstream(&copy, &size);

	for (; out && *list; list++) {
		bool ends_event = *list == '}' || (!in_terms && strchr(SEPARATORS, *list));

		/* Past that length the event is refused anyway. */
		if (ends_event && has_event)
			fprintf(out, "%.*s", length < PHI_MAX_EVENT_TEXT ? length : PHI_MAX_EVENT_TEXT,
				modifiers);
		has_event = !ends_event && (has_event || !strchr("{ \t", *list));
		in_terms ^= *list == '/';
		if (*list == '{') {
			modifiers = group_modifiers(list, &length);
		} else if (*list != '}') {
			fputc(*list, out);
		} else if (length) {
			list = modifiers + length - 1;
			length = 0;
		}
	}
	if (out) {
		bool failed = ferror(out);

		if (!fclose(out) && !failed)
			return copy;
	}
	free(copy);
	phi_fail(ENOMEM, "no memory for the list of events");
	return NULL;
}

char *phi_event_next(char **list)
{
	while (**list) {
		char *start = *list, *end = start;
		bool in_terms = false;

		for (; *end && (in_terms || !strchr(SEPARATORS, *end)); end++) {
			if (*end == '/')
				in_terms = !in_terms;
			/* The braces of perf's groups; here every event takes its own turn. */
			if (*end == '{' || *end == '}')
				*end = ' ';
		}
		*list = *end ? end + 1 : end;
		*end = '\0';
		start = phi_trim(start);
		if (*start)
			return start;
	}
	return NULL;
}

static int parse_value(const char *name, const char *text, uint64_t *value)
{
	if (phi_parse_number(text, value))
		return 0;
	if (*text && strlen(text) <= 16 && !text[strspn(text, HEXADECIMAL_DIGITS)])
		return phi_fail(EINVAL, "%.40s=%s: write a hexadecimal number as 0x%s", name, text,
				text);
	return phi_fail(EINVAL, "%.40s=%.80s: not a number of up to 64 bits", name, text);
}

static int set_levels(struct phi_event *event, const char *letters, bool on)
{
	if (event->unit->boxes)
		return phi_fail(EINVAL, "an uncore event cannot take the modifier '%.20s'",
				letters);
	for (; *letters; letters++) {
		if (strchr("uU", *letters))
			event->user = on;
		else if (strchr("kK", *letters))
			event->kernel = on;
		else if (event->precise < 3)
			event->precise++;
	}
	/* "k=0" alone leaves the other level. */
	if (!on && !event->user && !event->kernel)
		*(strchr("uU", letters[-1]) ? &event->kernel : &event->user) = true;
	return 0;
}

/* libpfm4's letters. Its "t" is a threshold on a box, and any-thread on a core. */
static const char *field_for_modifier(const struct phi_unit *unit, const char *name)
{
	if (!strcasecmp(name, "e"))
		return "edge";
	if (!strcasecmp(name, "i"))
		return "inv";
	if (!strcasecmp(name, "c"))
		return unit->boxes ? "thresh" : "cmask";
	if (!strcasecmp(name, "t"))
		return unit->boxes ? "thresh" : "any";
	return name;
}

/* Splits "name=value" in place. A name alone has the value 1. */
static int split_assignment(char *text, char **name, uint64_t *value)
{
	char *number = text;

	*name = phi_trim(strsep(&number, "="));
	*value = 1;
	return number ? parse_value(*name, phi_trim(number), value) : 0;
}

int phi_event_modify(struct phi_event *event, const char *modifier)
{
	char text[PHI_MAX_EVENT_TEXT], *name;
	const struct phi_field *field;
	uint64_t value;
	int error;

	snprintf(text, sizeof(text), "%s", modifier);
	error = split_assignment(text, &name, &value);
	if (error)
		return error;
	if (*name && !name[strspn(name, "ukpUKP")])
		return set_levels(event, name, value);

	field = phi_field_named(event->unit, field_for_modifier(event->unit, name));
	if (!field)
		return phi_fail(EINVAL, "unknown modifier '%.40s'; there are u, k, e, i, t and c=N",
				name);
	if (event->type != PERF_TYPE_RAW)
		return phi_fail(EINVAL, "a generic event cannot take the modifier '%s'", name);
	return phi_field_set(event, field, value);
}

/* What follows @prefix in @name; NULL unless that is nothing, a box's number or '*'. */
static const char *box_suffix(const char *name, const char *prefix)
{
	if (!prefix || strncasecmp(name, prefix, strlen(prefix)))
		return NULL;
	name += strlen(prefix);
	if (name[0] == '_' && name[1])
		name++;
	return !strcmp(name, "*") || !name[strspn(name, DECIMAL_DIGITS)] ? name : NULL;
}

static const struct phi_unit *find_unit(enum phi_chip chip, const char *name, const char **suffix)
{
	const struct phi_unit *unit;

	for (unit = phi_units(chip); unit->pmu; unit++) {
		*suffix = box_suffix(name, unit->pmu) ?: box_suffix(name, unit->libpfm_name);
		if (!*suffix && unit->boxes)
			*suffix = box_suffix(name, unit->pmu + strlen("uncore_"));
		if (*suffix)
			return unit;
	}
	return NULL;
}

static int parse_pmu(char *name, struct phi_event *event)
{
	enum phi_chip other = event->chip == PHI_KNL ? PHI_KNC : PHI_KNL;
	const struct phi_unit *unit;
	const char *suffix;
	uint64_t box;

	/* libpfm4 has the same tables twice. */
	if (!strncasecmp(name, "knm", 3))
		name[2] = 'l';
	unit = find_unit(event->chip, name, &suffix);
	if (!unit && find_unit(other, name, &suffix))
		return phi_fail(ENODEV, "%.40s is a PMU of %s, not of %s", name,
				phi_chip_name(other), phi_chip_name(event->chip));
	if (!unit) {
		char known[160] = "";

		for (unit = phi_units(event->chip); unit->pmu; unit++)
			phi_append(known, sizeof(known), " %s", unit->pmu);
		return phi_fail(ENODEV, "unknown PMU '%.40s'; %s has:%s", name,
				phi_chip_name(event->chip), known);
	}
	event->unit = unit;
	if (!*suffix || *suffix == '*')
		return 0;
	if (unit->boxes < 2)
		return phi_fail(ENODEV, "%s takes no number", unit->pmu);
	if (!phi_parse_number(suffix, &box) || box >= unit->boxes)
		return phi_fail(ENODEV, "there is no %.40s: the boxes are %s_0 to %s_%u", name,
				unit->pmu, unit->pmu, unit->boxes - 1);
	event->box = box;
	return 0;
}

static int parse_assignment(char *term, struct phi_event *event)
{
	const struct phi_field *field;
	char known[200] = "", *name;
	uint64_t value;
	int error;

	for (size_t i = 0; i < ARRAY_SIZE(idle_terms); i++) {
		size_t length = strlen(idle_terms[i]);

		if (!strncasecmp(term, idle_terms[i], length) && strchr(" =", term[length]))
			return 0;
	}
	error = split_assignment(term, &name, &value);
	if (error)
		return error;
	if (!strcasecmp(name, "config") || !strcasecmp(name, "config1")) {
		event->config[!strcasecmp(name, "config1")] |= value;
		return 0;
	}
	field = phi_field_named(event->unit, name);
	if (field)
		return phi_field_set(event, field, value);

	for (field = event->unit->fields; field->name; field++)
		phi_append(known, sizeof(known), " %s", field->name);
	return phi_fail(EINVAL, "%s has no field '%.40s'; it has:%s", event->unit->pmu, name,
			known);
}

/* The running kernel's own names, which perf lists. They consist of assignments. */
static int parse_kernel_alias(const char *name, struct phi_event *event)
{
	char pmu[PHI_MAX_NAME], terms[PHI_MAX_EVENT_TEXT], *rest = terms, *term;
	int error = -ENOENT;

	for (int box = 0; error && box < (int)(event->unit->boxes ?: 1); box++) {
		phi_box_name(event->unit, box, pmu);
		error = phi_read_file(terms, sizeof(terms), PHI_PMU_DIRECTORY "/%s/events/%s",
				      pmu, name);
	}
	if (error)
		return -ENOENT;
	while (!error && (term = strsep(&rest, ",")))
		error = parse_assignment(term, event);
	return error;
}

static int parse_name(const char *name, struct phi_event *event)
{
	int error = event->chip == phi_this_chip() ? parse_kernel_alias(name, event) : -ENOENT;

	return error == -ENOENT ? phi_event_by_name(name, event->unit, event) : error;
}

static int parse_terms(char *terms, struct phi_event *event)
{
	int error = 0, names = 0;
	char *term;

	if (!terms[strspn(terms, ", \t")])
		return phi_fail(EINVAL, "there is no event between the slashes");
	while (!error && (term = strsep(&terms, ","))) {
		term = phi_trim(term);
		if (strchr(term, '=') || phi_field_named(event->unit, term))
			error = parse_assignment(term, event);
		else if (*term && names++)
			error = phi_fail(EINVAL, "'%.80s' is no field, and a second event needs slashes of its own",
					 term);
		else if (*term)
			error = parse_name(term, event);
	}
	return error;
}

static int parse_perf_syntax(char *text, struct phi_event *event)
{
	char *pmu = phi_trim(strsep(&text, "/"));
	char *terms = strsep(&text, "/"), *modifier;
	int error = parse_pmu(pmu, event);

	if (error)
		return error;
	if (!text)
		return phi_fail(EINVAL, "the closing slash is missing; write %s/%.200s/", pmu,
				terms);
	if (strchr(text, '/'))
		return phi_fail(EINVAL, "too many slashes; a comma goes between two events");
	error = parse_terms(terms, event);
	while (!error && (modifier = strsep(&text, ":"))) {
		modifier = phi_trim(modifier);
		if (*modifier)
			error = phi_event_modify(event, modifier);
	}
	return error;
}

/* The one term that is an event by itself. The commas between others would part them. */
static int parse_offcore_value(char *text, struct phi_event *event)
{
	int error = parse_assignment(text, event);

	if (error)
		return error;
	if (event->chip != PHI_KNL || !event->config[1])
		return phi_fail(EINVAL, "fields go between a PMU's slashes, as in cpu/event=0x3c/");
	event->config[0] = phi_offcore_event(event->config[1], OFFCORE_EVENT_0) ?: OFFCORE_EVENT_0;
	return 0;
}

int phi_event_parse(enum phi_chip chip, const char *typed, struct phi_event *event)
{
	char copy[PHI_MAX_EVENT_TEXT], *text, *name;
	int error;

	*event = (struct phi_event) {
		.chip = chip,
		.unit = phi_units(chip),
		.box = PHI_ALL_BOXES,
		.type = PERF_TYPE_RAW,
	};
	if ((size_t)snprintf(copy, sizeof(copy), "%s", typed) >= sizeof(copy))
		return phi_fail(E2BIG, "an event can have at most %zu characters",
				sizeof(copy) - 1);
	text = phi_trim(copy);
	if (!*text)
		return phi_fail(EINVAL, "the event is empty");
	if (strchr(text, '/'))
		return parse_perf_syntax(text, event);

	name = strstr(text, "::");
	if (name) {
		*name = '\0';
		error = parse_pmu(phi_trim(text), event);
		return error ?: phi_event_by_name(name + 2, event->unit, event);
	}
	if (text[strcspn(text, "=.:")] == '=')
		return parse_offcore_value(text, event);
	return phi_event_by_name(text, NULL, event);
}
