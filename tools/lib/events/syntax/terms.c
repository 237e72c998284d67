// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <linux/perf_event.h>
#include <string.h>

#include "events/names/generic.h"
#include "modifier.h"
#include "name.h"
#include "terms.h"

static const char *const idle_terms[] = {
	"name", "metric-id", "period", "freq", "time", "branch_type", "call-graph", "stack-size",
	"max-stack", "nr", "inherit", "no-inherit", "overwrite", "no-overwrite", "percore",
	"aux-output", "aux-sample-size", "config2",
};

struct reading {
	struct phi_event *event;
	uint64_t config[2];		/* from config= and config1= */
	bool has_name;
	uint64_t named_code;
};

bool phi_is_idle_term(const char *name)
{
	for (size_t i = 0; i < ARRAY_SIZE(idle_terms); i++) {
		if (!strcasecmp(name, idle_terms[i]))
			return true;
	}
	return false;
}

char *phi_next_term(char **terms)
{
	char *term = *terms, *end = term;
	bool quoted = false;

	if (!term)
		return NULL;
	for (; *end && (quoted || *end != ','); end++)
		quoted ^= *end == '\'';
	*terms = *end ? end + 1 : NULL;
	*end = '\0';
	return phi_trim(term);
}

static struct phi_event blank_like(const struct phi_event *event)
{
	return (struct phi_event) {
		.chip = event->chip, .unit = event->unit, .box = event->box, .type = PERF_TYPE_RAW,
	};
}

static int add_field(struct phi_event *event, const struct phi_field *field, uint64_t value)
{
	if (event->type != PERF_TYPE_RAW)
		return phi_fail(EINVAL, PHI_E_MODIFIER_ON_GENERIC, .subject = field->name);
	/* By itself first, so that an error has the value as it was typed. */
	if (value <= phi_field_mask(field) >> field->low)
		value |= phi_field_get(event, field);
	return phi_field_set(event, field, value);
}

/* The running kernel's own names, which perf lists. They consist of fields. */
static bool read_kernel_alias(const char *name, struct phi_event *event)
{
	char pmu[PHI_MAX_NAME], terms[PHI_MAX_EVENT_TEXT];

	for (int box = 0; box < (int)(event->unit->boxes ?: 1); box++) {
		phi_box_name(event->unit, box, pmu);
		if (!phi_read_file(terms, sizeof(terms), PHI_PMU_DIRECTORY "/%s/events/%s", pmu, name))
			return strchr(terms, '=') && !phi_parse_terms(terms, false, event);
	}
	return false;
}

static int add_name(struct reading *reading, const char *name)
{
	struct phi_event *event = reading->event, named = blank_like(event);
	int error = 0;

	if (event->chip != phi_this_chip() || !read_kernel_alias(name, &named)) {
		named = blank_like(event);
		error = phi_event_by_name(name, event->unit, PHI_DIALECT_EITHER, &named);
	}
	/* Unit masks add up, but the bits of two events would make a third. */
	if (event->type != PERF_TYPE_RAW ||
	    (reading->has_name &&
	     (error || reading->named_code != (named.config[0] & PHI_SELECT_EVENT))))
		return phi_fail(EINVAL, PHI_E_SECOND_NAME, .subject = name);
	if (error)
		return error;
	reading->has_name = true;
	reading->named_code = named.config[0] & PHI_SELECT_EVENT;
	event->config[0] |= named.config[0];
	event->config[1] |= named.config[1];
	event->user |= named.user;
	event->kernel |= named.kernel;
	event->precise |= named.precise;
	event->modifiers |= named.modifiers;
	return 0;
}

static int no_such_field(const struct phi_unit *unit, const char *name)
{
	char known[PHI_MAX_HINT] = "";

	for (const struct phi_field *field = unit->fields; field->name; field++)
		phi_append(known, sizeof(known), " %s", field->name);
	return phi_fail(EINVAL, PHI_E_UNKNOWN_FIELD, .subject = name, .hint = known,
			.owner = unit->pmu);
}

static int add_assignment(struct reading *reading, const char *name, const char *text)
{
	const struct phi_field *field = phi_field_named(reading->event->unit, name);
	uint64_t value;

	/* perf has two more ways to write a name: "event=NAME" and "NAME=1". */
	if (!strcasecmp(name, "event") && !strchr(DECIMAL_DIGITS, *text) &&
	    text[strspn(text, HEXADECIMAL_DIGITS)] && !add_name(reading, text))
		return 0;
	if (phi_parse_value(name, text, &value))
		return -EINVAL;
	if (!strcasecmp(name, "config") || !strcasecmp(name, "config1")) {
		reading->config[!strcasecmp(name, "config1")] = value;
		return 0;
	}
	if (field)
		return add_field(reading->event, field, value);
	if (value == 1 && !add_name(reading, name))
		return 0;
	return no_such_field(reading->event->unit, name);
}

static int add_term(struct reading *reading, char *term)
{
	char *name = phi_trim(strsep(&term, "="));

	if (phi_is_idle_term(name))
		return 0;
	if (term || phi_field_named(reading->event->unit, name))
		return add_assignment(reading, name, term ? phi_trim(term) : "1");
	if (!*name || phi_parse_raw(name, &reading->config[0]))
		return 0;
	return add_name(reading, name);
}

int phi_parse_terms(char *terms, bool is_code, struct phi_event *event)
{
	struct reading reading = { .event = event };
	char name[PHI_MAX_NAME], *term;
	int error = 0;

	if (is_code) {
		reading.config[0] = event->config[0];
		event->config[0] = 0;
	}
	while (!error && (term = phi_next_term(&terms)))
		error = add_term(&reading, term);
	event->config[0] |= reading.config[0];
	event->config[1] |= event->type == PERF_TYPE_RAW ? reading.config[1] : 0;
	if (!error && event->type != PERF_TYPE_RAW && !phi_generic_name(event, name))
		return phi_fail(ENOENT, PHI_E_UNKNOWN_NUMBER, .value = event->config[0],
				.limit = event->type);
	return error;
}
