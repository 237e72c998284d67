// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

#include "events/codes/offcore.h"
#include "events/codes/rules.h"
#include "foreign.h"
#include "name.h"
#include "parse.h"
#include "terms.h"

#define MAX_MODIFIERS 32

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

/* perf lets "uncore_" be left out. */
static const char *suffix_in_sysfs(const char *name, const char *pmu)
{
	if (!pmu || strncmp(pmu, "uncore_", strlen("uncore_")))
		return box_suffix(name, pmu);
	return box_suffix(name, pmu) ?: box_suffix(name, pmu + strlen("uncore_"));
}

static const struct phi_unit *find_unit(enum phi_chip chip, const char *name, const char **suffix)
{
	const struct phi_unit *unit;

	for (unit = phi_units(chip); unit->pmu; unit++) {
		*suffix = suffix_in_sysfs(name, unit->pmu) ?: suffix_in_sysfs(name, unit->second_pmu) ?:
			  box_suffix(name, unit->libpfm_name);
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
		return phi_fail(ENODEV, PHI_E_PMU_OF_OTHER_CHIP, .subject = name,
				.hint = phi_chip_name(other), .owner = phi_chip_name(event->chip));
	if (!unit) {
		char known[160] = "";

		for (unit = phi_units(event->chip); unit->pmu; unit++)
			phi_append(known, sizeof(known), " %s", unit->pmu);
		return phi_fail(ENODEV, PHI_E_UNKNOWN_PMU, .subject = name, .hint = known,
				.owner = phi_chip_name(event->chip));
	}
	event->unit = unit;
	if (!*suffix || *suffix == '*')
		return 0;
	if (unit->boxes < 2)
		return phi_fail(ENODEV, PHI_E_PMU_TAKES_NO_NUMBER, .owner = unit->pmu);
	if (!phi_parse_number(suffix, &box) || box >= unit->boxes)
		return phi_fail(ENODEV, PHI_E_NO_SUCH_BOX, .subject = name, .owner = unit->pmu,
				.limit = unit->boxes - 1);
	event->box = box;
	return 0;
}

/* perf's "TYPE:CONFIG". Returns its modifiers, or NULL if @text is none. */
static char *parse_numbers(char *text, struct phi_event *event)
{
	char copy[PHI_MAX_EVENT_TEXT], *rest = copy;
	uint64_t type, config;

	strcpy(copy, text);
	if (!phi_parse_number(strsep(&rest, ":"), &type) || type > PERF_TYPE_RAW || !rest ||
	    !phi_parse_number(strsep(&rest, ":"), &config))
		return NULL;
	event->type = type;
	event->config[0] = config;
	return text + (rest ? (size_t)(rest - copy) : strlen(text));
}

static int parse_modifiers(char *text, struct phi_event *event)
{
	const char *modifiers[MAX_MODIFIERS];
	int count = 0;
	char *word;

	while ((word = strsep(&text, ":"))) {
		if (count == MAX_MODIFIERS)
			return phi_fail(E2BIG, PHI_E_NAME_TOO_MANY_PARTS, .limit = MAX_MODIFIERS);
		modifiers[count] = phi_trim(word);
		count += *modifiers[count] != '\0';
	}
	return phi_event_modify(event, modifiers, count, PHI_DIALECT_PERF);
}

/* What stands before the slashes: a PMU, or an event, as in "cycles/period=1000/". */
static int parse_head(char *head, bool *is_code, struct phi_event *event)
{
	struct phi_event named = *event;
	int error = parse_pmu(head, event);

	*is_code = false;
	if (!error || phi_last_error()->cause != PHI_E_UNKNOWN_PMU)
		return error;
	*is_code = parse_numbers(head, event) || phi_parse_raw(head, &event->config[0]);
	if (*is_code)
		return 0;
	if (phi_event_by_name(head, NULL, PHI_DIALECT_EITHER, &named))
		return parse_pmu(head, event);
	*event = named;
	*is_code = event->type != PERF_TYPE_RAW;
	return 0;
}

/* Offers the closed event only if that is right. */
static int unclosed(enum phi_chip chip, const char *head, const char *terms)
{
	char closed[PHI_MAX_EVENT_TEXT + 1] = "";
	struct phi_event event;

	phi_append(closed, sizeof(closed), "%s/%s/", head, terms);
	if (*terms && strlen(closed) < PHI_MAX_HINT && !phi_event_parse(chip, closed, &event) &&
	    !phi_event_check(&event))
		return phi_fail(EINVAL, PHI_E_NO_CLOSING_SLASH, .hint = closed);
	closed[strlen(closed) - 1] = '\0';
	return phi_fail(EINVAL, PHI_E_UNCLOSED_AND_WRONG, .subject = closed);
}

static int parse_perf_syntax(char *text, struct phi_event *event)
{
	char *head = phi_trim(strsep(&text, "/"));
	char *terms = strsep(&text, "/");
	bool is_code;
	int error = parse_head(head, &is_code, event);

	if (error)
		return error;
	if (!text)
		return unclosed(event->chip, head, terms);
	if (strchr(text, '/'))
		return phi_fail(EINVAL, PHI_E_TOO_MANY_SLASHES);
	if (strchr(terms, ',') && !terms[strspn(terms, ", \t")])
		return phi_fail(EINVAL, PHI_E_NO_TERMS);
	return phi_parse_terms(terms, is_code, event) ?: parse_modifiers(text, event);
}

/* The one term that is an event by itself. The commas between others would part them. */
static int parse_offcore_value(char *text, struct phi_event *event)
{
	int error = phi_parse_terms(text, false, event);

	if (error)
		return error;
	if (event->chip != PHI_KNL || !event->config[1])
		return phi_fail(EINVAL, PHI_E_FIELD_WITHOUT_PMU);
	event->config[0] = phi_offcore_event(event->config[1], OFFCORE_EVENT_0) ?: OFFCORE_EVENT_0;
	return 0;
}

/* "PMU::NAME". Generic and raw events have PMUs of their own there. */
static int parse_libpfm_syntax(char *pmu, const char *name, struct phi_event *event)
{
	if (!strcasecmp(pmu, "perf") || !strcasecmp(pmu, "perf_raw"))
		return phi_event_by_name(name, NULL, PHI_DIALECT_LIBPFM, event);
	return parse_pmu(pmu, event) ?: phi_event_by_name(name, event->unit, PHI_DIALECT_LIBPFM, event);
}

static int parse_any_syntax(char *text, struct phi_event *event)
{
	char *rest = strstr(text, "::"), no_terms[] = "";

	if (strchr(text, '/'))
		return parse_perf_syntax(text, event);
	if (rest) {
		*rest = '\0';
		return parse_libpfm_syntax(phi_trim(text), rest + 2, event);
	}
	if (text[strcspn(text, "=.:")] == '=')
		return parse_offcore_value(text, event);
	rest = parse_numbers(text, event);
	if (rest)
		return phi_parse_terms(no_terms, true, event) ?: parse_modifiers(rest, event);
	return phi_event_by_name(text, NULL, PHI_DIALECT_EITHER, event);
}

int phi_event_parse(enum phi_chip chip, const char *typed, struct phi_event *event)
{
	char copy[PHI_MAX_EVENT_TEXT], *text;
	int error;

	*event = (struct phi_event) {
		.chip = chip,
		.unit = phi_units(chip),
		.box = PHI_ALL_BOXES,
		.type = PERF_TYPE_RAW,
	};
	if ((size_t)snprintf(copy, sizeof(copy), "%s", typed) >= sizeof(copy))
		return phi_fail(E2BIG, PHI_E_EVENT_TOO_LONG, .limit = sizeof(copy) - 1);
	text = phi_trim(copy);
	if (!*text)
		return phi_fail(EINVAL, PHI_E_EVENT_EMPTY);
	error = parse_any_syntax(text, event);
	typed += text - copy;
	if (error && phi_is_foreign(typed))
		return phi_fail(EOPNOTSUPP, PHI_E_FOREIGN_EVENT, .subject = typed);
	return error;
}
