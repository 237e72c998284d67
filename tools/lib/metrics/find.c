// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "find.h"
#include "group-file.h"
#include "likwid.h"

#define MAX_FILE_KIB 256

static bool is_file(const char *path)
{
	struct stat status;

	return !stat(path, &status) && !S_ISDIR(status.st_mode);
}

static int load_file(enum phi_chip chip, const char *path, struct phi_group **out)
{
	const char *file = phi_file_name(path), *dot = strrchr(file, '.');
	char name[NAME_MAX + 1], *text;
	int error = phi_load_text(path, MAX_FILE_KIB, &text);

	if (error)
		return error;
	snprintf(name, sizeof(name), "%.*s", dot > file ? (int)(dot - file) : NAME_MAX, file);
	*out = phi_group_new(chip, name);
	if (!*out)
		error = -ENOMEM;
	else if (phi_is_group_file(text))
		error = phi_parse_group_file(*out, text, path);
	else
		error = phi_parse_likwid_file(*out, text, path);
	free(text);
	if (!error && !((*out)->metric_count && (*out)->event_count))
		return phi_fail(EINVAL, PHI_E_GROUP_EMPTY, .subject = path);
	return error;
}

static bool answers_for(const struct phi_group *group, const char *name)
{
	for (const char *word = group->likwid_names ?: ""; *word; word += strspn(word, " ")) {
		size_t length = strcspn(word, " ");

		if (length == strlen(name) && !strncasecmp(word, name, length))
			return true;
		word += length;
	}
	return false;
}

static int load_for_likwid_name(enum phi_chip chip, const char *name, struct phi_group **out)
{
	const char *home = getenv("HOME");
	char path[PATH_MAX] = "";

	phi_append(path, sizeof(path), "%s/.likwid/groups/%s/%s.txt", home ?: "",
		   chip == PHI_KNC ? "phi" : "knl", name);
	if (home && is_file(path))
		return load_file(chip, path, out);
	for (const struct phi_built_in_group *ours = phi_built_in_groups; ours->name; ours++) {
		int error = ours->chip == chip ? phi_load_built_in(chip, ours->name, out) : 0;

		if (error || (*out && answers_for(*out, name)))
			return error;
		phi_group_free(*out);
		*out = NULL;
	}
	return phi_fail(ENOENT, PHI_E_UNKNOWN_GROUP, .subject = name, .owner = phi_chip_name(chip));
}

/* A name of ours comes first, or a program called "mem" would be taken for a group. */
static int load(enum phi_chip chip, char *name, struct phi_group **out)
{
	int error = phi_load_built_in(chip, name, out);

	if (*out || error != -ENOENT)
		return error;
	if (strchr(name, ':') && !is_file(name)) {
		*out = phi_group_new(chip, "events");
		return *out ? phi_parse_likwid_set(*out, name) : -ENOMEM;
	}
	return strpbrk(name, "/.") || is_file(name) ? load_file(chip, name, out) :
						      load_for_likwid_name(chip, name, out);
}

static bool same_metrics(const struct phi_group *one, const struct phi_group *other)
{
	bool same = one->metric_count == other->metric_count;

	for (int i = 0; same && i < one->metric_count; i++)
		same = !strcmp(one->metrics[i].name, other->metrics[i].name) &&
		       !strcmp(one->metrics[i].text, other->metrics[i].text);
	return same;
}

/* Several of LIKWID's names can lead to one group of ours. */
static int add_one(struct phi_groups *groups, enum phi_chip chip, char *name)
{
	struct phi_group *group = NULL;
	int error = load(chip, name, &group), i = 0;

	while (!error && i < groups->size && strcmp(groups->at[i]->name, group->name))
		i++;
	if (!error && i < groups->size && !same_metrics(groups->at[i], group))
		error = phi_fail(EINVAL, PHI_E_NAME_TAKEN, .subject = group->name);
	if (!error && i == PHI_MAX_GROUPS)
		error = phi_fail(E2BIG, PHI_E_TOO_MANY_GROUPS, .limit = PHI_MAX_GROUPS);
	if (error || i < groups->size)
		phi_group_free(group);
	else
		groups->at[groups->size++] = group;
	return error;
}

int phi_groups_add(struct phi_groups *groups, enum phi_chip chip, const char *typed)
{
	const char *separators = strchr(typed, ':') || is_file(typed) ? "" : ",";
	locale_t locale = phi_use_plain_numbers();
	char *copy = NULL, *rest;
	int error = chip ? phi_set_text(&copy, typed) : phi_fail(ENODEV, PHI_E_NOT_A_PHI);

	for (rest = copy; !error && rest;)
		error = add_one(groups, chip, phi_trim(strsep(&rest, separators)));
	free(copy);
	uselocale(locale);
	return error;
}

int phi_groups_add_built_in(struct phi_groups *groups, enum phi_chip chip)
{
	int error = 0;

	for (const struct phi_built_in_group *ours = phi_built_in_groups; !error && ours->name; ours++)
		error = ours->chip == chip ? phi_groups_add(groups, chip, ours->name) : 0;
	return error;
}

void phi_groups_free(struct phi_groups *groups)
{
	while (groups->size)
		phi_group_free(groups->at[--groups->size]);
}

bool phi_groups_depend_on_mode(const struct phi_groups *groups)
{
	for (int i = 0; i < groups->size; i++) {
		if (phi_group_depends_on_mode(groups->at[i]))
			return true;
	}
	return false;
}
