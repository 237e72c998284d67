// SPDX-License-Identifier: GPL-2.0
#include <fnmatch.h>
#include <stdlib.h>

#include "common/cli.h"
#include "common/output.h"
#include "groups.h"
#include "metrics/metrics.h"

static bool holds(const char *text, const char *pattern)
{
	char *anywhere = text_printf("*%s*", pattern);
	bool found = text && !fnmatch(anywhere, text, FNM_CASEFOLD);

	free(anywhere);
	return found;
}

static bool matches(const struct phi_group *group, const char *pattern)
{
	phi_for_each_metric(metric, group) {
		if (holds(metric->name, pattern))
			return true;
	}
	return holds(group->name, pattern) || holds(group->summary, pattern) ||
	       holds(group->likwid_names, pattern);
}

static json_t *describe_metric(const struct phi_metric *metric)
{
	json_t *modes = json_array();

	for (int mode = 0; phi_memory_mode_names[mode]; mode++) {
		if (metric->modes & 1U << mode)
			json_array_append_new(modes, json_string(phi_memory_mode_names[mode]));
	}
	return json_pack("{ss,ss,ss,ss,ss,so}", "name", metric->name, "unit", metric->quantity->unit,
			 "kind", phi_kind_names[metric->kind], "formula", metric->text,
			 "description", metric->meaning, "memory_modes", modes);
}

static json_t *describe(const struct phi_group *group)
{
	json_t *metrics = json_array();

	phi_for_each_metric(metric, group)
		json_array_append_new(metrics, describe_metric(metric));
	return json_pack("{ss,ss,ss,ss,so}", "name", group->name, "chip", phi_chip_id(group->chip),
			 "description", group->summary, "likwid", group->likwid_names ?: "",
			 "metrics", metrics);
}

size_t list_groups(enum phi_chip chip, const char *pattern, enum style style, json_t *array)
{
	struct phi_groups groups = { .size = 0 };
	size_t listed = 0;

	if (phi_groups_add_built_in(&groups, chip))
		die("%s", phipmu_error());
	for (int i = 0; i < groups.size; i++) {
		const struct phi_group *group = groups.at[i];

		if (!matches(group, pattern))
			continue;
		if (style == STYLE_TEXT && !listed)
			printf("%s:\n", phi_chip_name(chip));
		listed++;
		if (style == STYLE_JSON)
			json_array_append_new(array, describe(group));
		else if (style == STYLE_NAMES)
			puts(group->name);
		else
			printf("  %-10s %s\n", group->name, group->summary);
		if (style == STYLE_TEXT && group->likwid_names)
			printf("  %-10s   in LIKWID: %s\n", "", group->likwid_names);
	}
	phi_groups_free(&groups);
	return listed;
}
