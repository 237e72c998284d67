// SPDX-License-Identifier: GPL-2.0
#include <string.h>

#include "common/output.h"
#include "explanation.h"

static const char *member(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

static int number(const json_t *object, const char *key)
{
	return json_integer_value(json_object_get(object, key));
}

static void print_line(const char *label, const char *text)
{
	if (text)
		printf("%-9s%s\n", label, text);
}

static void print_bits(const json_t *object)
{
	struct table table = { .align = "lllll" };
	json_t *item;
	size_t i;

	json_array_foreach(json_object_get(object, "fields"), i, item) {
		table_cell(&table, "%s", "");
		if (number(item, "high") == number(item, "low"))
			table_cell(&table, "%s bit %d", member(item, "word"), number(item, "low"));
		else
			table_cell(&table, "%s bits %d:%d", member(item, "word"),
				   number(item, "high"), number(item, "low"));
		table_cell(&table, "%s", member(item, "name"));
		table_cell(&table, "%s", member(item, "value"));
		table_cell(&table, "%s", member(item, "meaning"));
	}
	table_print(&table, stdout);
	json_array_foreach(json_object_get(object, "offcore"), i, item)
		printf("    bit %-3d %s\n", number(item, "bit"), member(item, "meaning"));
}

void print_explanation(const json_t *object, const struct phi_event *event)
{
	const char *config = member(object, "config");
	json_t *item;
	size_t i;

	json_array_foreach(json_object_get(object, "names"), i, item)
		print_line(i ? "" : "name", json_string_value(item));
	print_line("counts", member(object, "description"));
	printf("%-9s%s of %s (%s)\n", "pmu", member(object, "pmu"), phi_chip_name(event->chip),
	       event->unit->title);
	print_line("perf", member(object, "perf"));
	if (!config)
		return;
	if (!event->unit->boxes && !event->config[1])
		printf("%-9sr%s\n", "raw", config + strlen("0x"));
	print_line("config", config);
	print_line("config1", event->config[1] ? member(object, "config1") : NULL);
	print_line("wrmsr", member(object, "select"));
	putchar('\n');
	print_bits(object);
	json_array_foreach(json_object_get(object, "notes"), i, item)
		printf("%s%s\n", i ? "" : "\n", json_string_value(item));
}
