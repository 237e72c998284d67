// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "group-file.h"

#define MAGIC		"phipmu-group"
#define VERSION_1	"1"
#define SEPARATORS	WHITE_SPACE ","

struct reader {
	struct phi_group *group;
	unsigned int modes;
};

static int malformed(const char *form)
{
	return phi_fail(EINVAL, PHI_E_LINE_MALFORMED, .hint = form);
}

/* Cuts off the identifier at *@text, and gives the character after it and any spaces. */
static char *take_name(char **text, char *after)
{
	char *name = *text, *end = name + phi_identifier_length(name);

	*text = end + strspn(end, WHITE_SPACE);
	*after = **text;
	*text += !!*after;
	*end = '\0';
	return name;
}

static int read_version(struct reader *reader, char *text)
{
	(void)reader;
	return strcmp(text, VERSION_1) ? phi_fail(EINVAL, PHI_E_GROUP_VERSION, .subject = text) : 0;
}

static int read_summary(struct reader *reader, char *text)
{
	return phi_set_text(&reader->group->summary, text);
}

static int read_likwid(struct reader *reader, char *text)
{
	return phi_set_text(&reader->group->likwid_names, text);
}

static int read_event(struct reader *reader, char *text)
{
	char sign, *id = take_name(&text, &sign);

	if (!*id || sign != '=')
		return malformed("event NAME = EVENT");
	return phi_group_add_event(reader->group, id, phi_trim(text), NULL);
}

static int read_with(struct reader *reader, char *text)
{
	struct phi_group *group = reader->group;
	int error = group->event_count ? read_event(reader, text) :
		    phi_fail(EINVAL, PHI_E_LINE_MISPLACED, .subject = "with", .hint = "event");

	if (!error)
		group->events[group->event_count - 1].team = group->events[group->event_count - 2].team;
	return error;
}

static int unknown_unit(const char *unit)
{
	char known[PHI_MAX_HINT] = "";

	for (const struct phi_quantity *quantity = phi_quantities; *quantity->unit; quantity++)
		phi_append(known, sizeof(known), "%s%s", *known ? ", " : "", quantity->unit);
	return phi_fail(EINVAL, PHI_E_UNKNOWN_CHOICE, .owner = "unit", .subject = unit, .hint = known);
}

static int read_metric(struct reader *reader, char *text)
{
	struct phi_metric metric = { .modes = reader->modes };
	char bracket, *unit;

	metric.name = take_name(&text, &bracket);
	unit = phi_trim(strsep(&text, "]"));
	for (; *metric.name && bracket == '[' && text && metric.kind < PHI_KINDS; metric.kind++) {
		const char *sign = phi_kind_signs[metric.kind];

		text = phi_trim(text);
		if (strncmp(text, sign, strlen(sign)))
			continue;
		metric.text = phi_trim(text + strlen(sign));
		metric.quantity = *unit ? phi_quantity_named(unit) : NULL;
		return metric.quantity ? phi_group_add_metric(reader->group, &metric) :
					 unknown_unit(unit);
	}
	return malformed("metric NAME [UNIT] = FORMULA");
}

static int read_means(struct reader *reader, char *text)
{
	struct phi_group *group = reader->group;

	if (!group->metric_count)
		return phi_fail(EINVAL, PHI_E_LINE_MISPLACED, .subject = "means", .hint = "metric");
	return phi_set_text(&group->metrics[group->metric_count - 1].meaning, text);
}

static int read_modes(struct reader *reader, char *text)
{
	reader->modes = 0;
	if (!strcasecmp(text, "all"))
		return 0;
	for (char *word; (word = strtok_r(text, SEPARATORS, &text));) {
		int mode = 0;

		while (phi_memory_mode_names[mode] && strcasecmp(phi_memory_mode_names[mode], word))
			mode++;
		if (!phi_memory_mode_names[mode])
			return phi_fail(EINVAL, PHI_E_UNKNOWN_CHOICE, .owner = "memory mode",
					.subject = word, .hint = "flat, cache, hybrid, or all alone");
		reader->modes |= 1U << mode;
	}
	return reader->modes ? 0 : malformed("modes MODE...");
}

static int borrow(struct phi_group *group, const struct phi_group *from, const char *name)
{
	int before = group->metric_count, error = 0;

	phi_for_each_metric(metric, from) {
		if (!error && !strcasecmp(metric->name, name))
			error = phi_group_borrow(group, from, metric);
	}
	if (!error && group->metric_count == before)
		return phi_fail(ENOENT, PHI_E_NO_SUCH_METRIC, .subject = name, .hint = from->name);
	return error;
}

static int read_from(struct reader *reader, char *text)
{
	char *word = strtok_r(text, SEPARATORS, &text);
	struct phi_group *from = NULL;
	int error;

	if (!word || !text || !*text)
		return malformed("from GROUP METRIC...");
	error = phi_load_built_in(reader->group->chip, word, &from);
	if (error == -ENOENT)
		return phi_fail(ENOENT, PHI_E_UNKNOWN_GROUP, .subject = word,
				.owner = phi_chip_name(reader->group->chip));
	while (!error && (word = strtok_r(NULL, SEPARATORS, &text)))
		error = borrow(reader->group, from, word);
	phi_group_free(from);
	return error;
}

static const struct {
	const char *word;
	int (*read)(struct reader *reader, char *text);
} keywords[] = {
	{ MAGIC, read_version }, { "summary", read_summary }, { "likwid", read_likwid },
	{ "event", read_event }, { "with", read_with }, { "metric", read_metric },
	{ "means", read_means }, { "modes", read_modes }, { "from", read_from },
};

static int read_line(struct reader *reader, char *line)
{
	char *word = strsep(&line, WHITE_SPACE), known[PHI_MAX_HINT] = "", nothing[] = "";

	for (size_t i = 0; i < ARRAY_SIZE(keywords); i++) {
		if (!strcasecmp(word, keywords[i].word))
			return keywords[i].read(reader, phi_trim(line ?: nothing));
	}
	for (size_t i = 1; i < ARRAY_SIZE(keywords); i++)
		phi_append(known, sizeof(known), "%s%s", *known ? ", " : "", keywords[i].word);
	return phi_fail(EINVAL, PHI_E_UNKNOWN_CHOICE, .owner = "keyword", .subject = word,
			.hint = known);
}

bool phi_is_group_file(const char *text)
{
	for (text += strspn(text, WHITE_SPACE); *text == '#'; text += strspn(text, WHITE_SPACE))
		text += strcspn(text, "\r\n");
	return !strncasecmp(text, MAGIC, strlen(MAGIC));
}

int phi_parse_group_file(struct phi_group *group, char *text, const char *file)
{
	struct reader reader = { .group = group };
	char *line;

	for (int number = 1; (line = phi_next_line(&text)); number++) {
		int error;

		line[strcspn(line, "#")] = '\0';
		error = *phi_trim(line) ? read_line(&reader, line) : 0;
		if (error)
			return phi_locate_error(error, file, number);
	}
	return 0;
}

int phi_load_built_in(enum phi_chip chip, const char *name, struct phi_group **out)
{
	const struct phi_built_in_group *built_in = phi_built_in_groups;
	char *text = NULL;
	int error;

	while (built_in->name && (built_in->chip != chip || strcasecmp(built_in->name, name)))
		built_in++;
	if (!built_in->name)
		return -ENOENT;
	*out = phi_group_new(chip, built_in->name);
	error = *out ? phi_set_text(&text, built_in->text) ?: phi_parse_group_file(*out, text, name) :
		       -ENOMEM;
	free(text);
	return error;
}
