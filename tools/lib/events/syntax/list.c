// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "events/codes/event.h"
#include "list.h"
#include "modifier.h"
#include "terms.h"

#define SEPARATORS ",\r\n"

static int no_memory(void)
{
	return phi_fail(ENOMEM, PHI_E_NO_MEMORY, .subject = "the list of events");
}

/* Up to a brace, or to a separator that is not between a PMU's slashes. */
static size_t event_length(const char *text)
{
	bool in_terms = false;
	size_t length = 0;

	for (; text[length] && !strchr(in_terms ? "{}" : SEPARATORS "{}", text[length]); length++)
		in_terms ^= text[length] == '/';
	return length;
}

static char *trimmed_copy(const char *text, size_t length)
{
	char *copy = strndup(text, length), *start = copy ? phi_trim(copy) : NULL;

	return copy ? memmove(copy, start, strlen(start) + 1) : NULL;
}

/* As in perf, the last name= holds. */
static int find_name(struct phi_list_entry *entry)
{
	char copy[PHI_MAX_EVENT_TEXT], *rest = copy, *terms, *term, *name = NULL;

	snprintf(copy, sizeof(copy), "%s", entry->typed);
	strsep(&rest, "/");
	for (terms = strsep(&rest, "/"); (term = phi_next_term(&terms));) {
		if (!strcasecmp(phi_trim(strsep(&term, "=")), "name") && term)
			name = phi_trim(term);
	}
	if (name && *name == '\'') {
		name++;
		name[strcspn(name, "'")] = '\0';
	}
	if (!name || !*name)
		return 0;
	entry->name = strdup(name);
	return entry->name ? 0 : no_memory();
}

/* Adds nothing for white space. @leader is -1 outside braces. */
static int add_event(struct phi_list *list, const char *text, size_t length, int leader)
{
	struct phi_list_entry *entries;
	char *typed = trimmed_copy(text, length);

	if (typed && !*typed) {
		free(typed);
		return 0;
	}
	entries = typed ? realloc(list->entries, (list->size + 1) * sizeof(*entries)) : NULL;
	if (!entries) {
		free(typed);
		return no_memory();
	}
	list->entries = entries;
	entries[list->size] = (struct phi_list_entry) {
		.typed = typed, .own_length = strlen(typed),
		.leader = leader < 0 ? list->size : leader,
	};
	return find_name(&entries[list->size++]);
}

/* As in perf, only the leader is pinned or exclusive. @modifiers begin with their colon. */
static int add_modifiers(struct phi_list_entry *entry, const char *modifiers, bool leads)
{
	bool are_letters = !modifiers[1 + strspn(modifiers + 1, PHI_PERF_LETTERS)];
	/* Past that length the event is refused anyway. */
	char own[PHI_MAX_EVENT_TEXT] = "", *longer;

	for (size_t used = 0; *modifiers && used < sizeof(own) - 1; modifiers++) {
		if (leads || !are_letters || !strchr("De", *modifiers))
			own[used++] = *modifiers;
	}
	if (!own[1])
		return 0;
	entry->own_length -= entry->typed[entry->own_length - 1] == ':';
	/* After a name, a lone "e" would be libpfm4's edge. */
	if (asprintf(&longer, "%.*s%s", entry->own_length, entry->typed,
		     strcmp(own, ":e") ? own : ":excl") < 0)
		return no_memory();
	free(entry->typed);
	entry->typed = longer;
	return 0;
}

/* @text is what follows the closing brace. */
static int end_group(struct phi_list *list, int leader, const char *text, size_t length)
{
	char *modifiers = trimmed_copy(text, length);
	int error = modifiers ? 0 : no_memory();

	if (!error && *modifiers && (*modifiers != ':' || strchr(modifiers, '/')))
		error = phi_fail(EINVAL, PHI_E_TEXT_AFTER_GROUP, .subject = modifiers);
	for (int i = leader; !error && *modifiers && i < list->size; i++)
		error = add_modifiers(&list->entries[i], modifiers, i == leader);
	free(modifiers);
	return error;
}

/* perf lets a group have a name, as in "pair{cycles,instructions}", and does nothing with it. */
static bool is_group_name(const char *text, size_t length)
{
	return text[length] == '{' && strcspn(text, "/:") >= length;
}

int phi_list_add(struct phi_list *list, const char *text)
{
	int leader = -1, error = 0;

	while (!error && *text) {
		size_t length = event_length(text);

		if (leader < 0 && is_group_name(text, length)) {
			leader = list->size;
			text += length + 1;
			continue;
		}
		error = add_event(list, text, length, leader);
		text += length;
		if (!error && *text == '}' && leader >= 0) {
			length = event_length(++text);
			error = end_group(list, leader, text, length);
			text += length;
			leader = -1;
		}
		if (!error && (*text == '{' || *text == '}'))
			error = phi_fail(EINVAL, PHI_E_STRAY_BRACE, .subject = text);
		text += *text != '\0';
	}
	return error ?: leader < 0 ? 0 : phi_fail(EINVAL, PHI_E_NO_CLOSING_BRACE);
}

void phi_list_free(struct phi_list *list)
{
	for (int i = 0; i < list->size; i++) {
		free(list->entries[i].typed);
		free(list->entries[i].name);
	}
	free(list->entries);
	*list = (struct phi_list) { .size = 0 };
}
