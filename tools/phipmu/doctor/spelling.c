// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <string.h>

#include "events/events.h"
#include "spelling.h"

static bool has_capital(const char *text)
{
	while (*text && !isupper((unsigned char)*text))
		text++;
	return *text;
}

/* Each letter once, but for p. */
static bool are_perf_letters(char *text)
{
	for (text = phi_trim(text); *text; text++) {
		if (!strchr(PHI_PERF_LETTERS, *text) || (*text != 'p' && strchr(text + 1, *text)))
			return false;
	}
	return true;
}

static bool is_in_sysfs(char *name, const struct phi_unit *unit)
{
	size_t matches;
	glob_t found;

	for (char *letter = name; *letter; letter++)
		*letter = tolower((unsigned char)*letter);
	matches = phi_glob(&found, PHI_PMU_DIRECTORY "/%s*/events/%s", unit->pmu, name);
	globfree(&found);
	return matches;
}

/* perf's own tables differ between its versions, but they keep to Intel's pattern. */
static bool may_know_name(char *name, const struct phi_event *event)
{
	uint64_t number;

	if (phi_parse_number(name, &number) || strchr(name, '='))
		return false;
	if (event->type != PERF_TYPE_RAW)
		return !strchr(name, '_');
	if (*name == 'r' && !name[1 + strspn(name + 1, "x" HEXADECIMAL_DIGITS)])
		return true;
	if (is_in_sysfs(name, event->unit))
		return true;
	if (event->unit->boxes)
		return !strncmp(name, "unc_", 4);
	return event->chip == PHI_KNL && (strchr(name, '.') || !strcmp(name, "offcore_response"));
}

static bool may_know_terms(char *terms, const struct phi_event *event)
{
	char *term;

	while ((term = phi_next_term(&terms))) {
		char *name = phi_trim(strsep(&term, "="));
		const struct phi_field *field = phi_field_named(event->unit, name);

		if (phi_is_idle_term(name) && !has_capital(name))
			continue;
		if (field && (has_capital(name) || (!term && field->high != field->low)))
			return false;
		if (!field && !term && event->unit->boxes && *name && !may_know_name(name, event))
			return false;
	}
	return true;
}

bool perf_may_parse(const struct phi_list_entry *entry, const struct phi_event *event)
{
	char text[PHI_MAX_EVENT_TEXT], *rest = text, *head, *terms;

	snprintf(text, sizeof(text), "%.*s", entry->own_length, entry->typed);
	/* "TYPE:CONFIG", but not a register's value. */
	if (isdigit((unsigned char)*text))
		return strchr(text, ':') && isdigit((unsigned char)strchr(text, ':')[1]);
	if (!strchr(text, '/')) {
		head = phi_trim(strsep(&rest, ":"));
		return (!rest || are_perf_letters(rest)) && may_know_name(head, event);
	}
	strsep(&rest, "/");
	terms = strsep(&rest, "/");
	return may_know_terms(terms, event) && (!rest || are_perf_letters(rest));
}
