// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "modifier.h"

#define MOST_PRECISE	3
#define LETTERS		PHI_PERF_LETTERS "UK"

/* libpfm4's words for what perf has letters for. Those without one concern no count. */
static const struct {
	const char *word, *letter;
} libpfm_words[] = {
	{ "u", "u" }, { "k", "k" }, { "excl", "e" }, { "pinned", "D" }, { "mg", "G" }, { "mh", "H" },
	{ "period", "" }, { "freq", "" }, { "cpu", "" }, { "hw_smpl", "" },
};

struct modifying {
	struct phi_event *event;
	enum phi_dialect dialect;
	bool no_user, no_kernel;
};

int phi_parse_value(const char *name, const char *text, uint64_t *value)
{
	if (phi_parse_number(text, value))
		return 0;
	if (*text && strlen(text) <= 16 && !text[strspn(text, HEXADECIMAL_DIGITS)])
		return phi_fail(EINVAL, PHI_E_HEX_WITHOUT_PREFIX, .subject = name, .hint = text);
	return phi_fail(EINVAL, PHI_E_NOT_A_NUMBER, .subject = name, .hint = text);
}

/* Only libpfm4 has such values. It takes yes, no, true and false by their letter, and octal. */
static int parse_libpfm_value(const char *name, const char *text, uint64_t *value)
{
	bool is_flag = strcasecmp(name, "c") && strlen(text) == 1 && strchr("yYtTnNfF", *text);
	int error = is_flag ? 0 : phi_parse_value(name, text, value);

	if (is_flag)
		*value = !!strchr("yYtT", *text);
	else if (!error && *text == '0' && !text[strspn(text, "01234567")])
		*value = strtoull(text, NULL, 8);
	return error;
}

static const char *letter_for_word(const char *word)
{
	for (size_t i = 0; i < ARRAY_SIZE(libpfm_words); i++) {
		if (!strcasecmp(word, libpfm_words[i].word))
			return libpfm_words[i].letter;
	}
	return NULL;
}

bool phi_is_modifier(const char *word)
{
	return strchr(word, '=') || !word[1] || !word[strspn(word, LETTERS)] ||
	       letter_for_word(word) || !strcasecmp(word, "precise");
}

static void set_letters(struct modifying *state, const char *letters, bool on)
{
	struct phi_event *event = state->event;

	for (; *letters; letters++) {
		const char *flag = strchr(PHI_MOD_LETTERS, *letters);

		if (flag) {
			event->modifiers |= on << (strlen(PHI_MOD_LETTERS) - strlen(flag));
		} else if (*letters == 'p') {
			event->precise += on && event->precise < MOST_PRECISE;
		} else if (strchr("uU", *letters)) {
			event->user = on;
			state->no_user = !on;
		} else {
			event->kernel = on;
			state->no_kernel = !on;
		}
	}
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

static bool is_perf_letters(const char *name, enum phi_dialect dialect)
{
	if (!strcmp(name, "e"))
		return dialect == PHI_DIALECT_PERF;
	if (!strcmp(name, "I"))
		return dialect != PHI_DIALECT_LIBPFM;
	return *name && !name[strspn(name, LETTERS)];
}

static int apply(struct modifying *state, const char *modifier)
{
	char text[PHI_MAX_EVENT_TEXT], *number = text, *name;
	struct phi_event *event = state->event;
	const struct phi_field *field;
	const char *letters;
	uint64_t value = 1;

	snprintf(text, sizeof(text), "%s", modifier);
	name = phi_trim(strsep(&number, "="));
	if (number && parse_libpfm_value(name, phi_trim(number), &value))
		return -EINVAL;

	letters = is_perf_letters(name, state->dialect) ? name : letter_for_word(name);
	if (letters) {
		set_letters(state, letters, value);
		return 0;
	}
	if (!strcasecmp(name, "precise")) {
		event->precise = value < MOST_PRECISE ? value : MOST_PRECISE;
		return 0;
	}
	field = phi_field_named(event->unit, field_for_modifier(event->unit, name));
	if (!field)
		return phi_fail(EINVAL, PHI_E_UNKNOWN_MODIFIER, .subject = name);
	if (event->type != PERF_TYPE_RAW)
		return phi_fail(EINVAL, PHI_E_MODIFIER_ON_GENERIC, .subject = name);
	return phi_field_set(event, field, value);
}

/* A box cannot tell who caused an event, so it takes only what leaves nobody out. */
static int check_box(struct phi_event *event)
{
	bool hypervisor = event->modifiers & PHI_MOD_HYPERVISOR;
	const char *letter = NULL;

	if (!event->user || !event->kernel || !hypervisor)
		letter = event->user ? "u" : event->kernel ? "k" : hypervisor ? "h" : NULL;
	if (event->modifiers & PHI_MOD_NOT_IDLE)
		letter = "I";
	if ((event->modifiers & (PHI_MOD_GUEST | PHI_MOD_HOST)) == PHI_MOD_GUEST)
		letter = "G";
	return letter ? phi_fail(EINVAL, PHI_E_MODIFIER_ON_BOX, .subject = letter) : 0;
}

int phi_event_modify(struct phi_event *event, const char *const *modifiers, int count,
		     enum phi_dialect dialect)
{
	struct modifying state = { .event = event, .dialect = dialect };

	for (int i = 0; i < count; i++) {
		if (strchr(modifiers[i], '='))
			state.dialect = PHI_DIALECT_LIBPFM;
	}
	for (int i = 0; i < count; i++) {
		int error = apply(&state, modifiers[i]);

		if (error)
			return error;
	}
	/* "k=0" alone leaves the other level. */
	event->user |= state.no_kernel && !state.no_user;
	event->kernel |= state.no_user && !state.no_kernel;
	if (event->unit->boxes)
		return check_box(event);
	if (!event->user && !event->kernel &&
	    (state.no_user || event->modifiers & PHI_MOD_HYPERVISOR))
		return phi_fail(EINVAL, PHI_E_NO_LEVEL);
	return 0;
}
