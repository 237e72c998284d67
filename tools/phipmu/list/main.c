// SPDX-License-Identifier: GPL-2.0
/* phipmu list: the events that have a name, and the groups. */
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/machine.h"
#include "common/output.h"
#include "groups.h"

static const char help[] =
	"usage: phipmu list [--groups] [--cpu knl|knc] [--json|--names] [PATTERN]\n"
	"Lists the events whose name, PMU or description holds PATTERN, in any letter case.\n"
	"PATTERN may have * and ?.\n"
	"\n"
	"  --groups     list the groups of 'phipmu stat' instead\n"
	"  --cpu CHIP   for that chip; the default is this one, or both on another machine\n"
	"  --json       print a JSON array\n"
	"  --names      print the names alone\n"
	"\n"
	"Examples:\n"
	"  phipmu list mcdram\n"
	"  phipmu list --groups\n"
	"  phipmu list --cpu knl 'RxR_*.IRQ'\n"
	"  phipmu list --cpu knc vpu\n";

static bool holds(const char *text, const char *pattern)
{
	char key[PHI_MAX_EVENT_TEXT];

	phi_name_key(text, key);
	return !fnmatch(pattern, key, 0);
}

/* @pattern as it is, and after the change of words that names undergo. */
static bool matches(const struct phi_entry *entry, const char *pattern)
{
	char key[PHI_MAX_EVENT_TEXT], *plain = text_printf("*%s*", pattern), *keyed;
	bool found;

	phi_name_key(pattern, key);
	keyed = text_printf("*%s*", key);
	found = holds(entry->name, keyed) || holds(entry->unit->pmu, keyed) ||
		!fnmatch(plain, entry->name, FNM_CASEFOLD) ||
		!fnmatch(plain, entry->meaning, FNM_CASEFOLD);
	free(plain);
	free(keyed);
	return found;
}

static size_t list_chip(enum phi_chip chip, const char *pattern, enum style style, json_t *array)
{
	const struct phi_catalog *catalog = catalog_of(chip);
	size_t listed = 0;

	if (catalog->lacks_libpfm_names)
		notice(PHI_NAMES_LOST "; " PHI_NAMES_REMEDY);
	phi_for_each_unit(unit, chip) {
		size_t before = listed;

		phi_for_each_entry(entry, catalog) {
			struct phi_event event = phi_entry_event(chip, entry);
			char perf[PHI_MAX_EVENT_TEXT];

			if (entry->unit != unit || !matches(entry, pattern))
				continue;
			phi_perf_string(&event, perf);
			if (style == STYLE_TEXT && listed == before)
				printf("%s, %s (%s):\n", phi_chip_name(chip), unit->pmu,
				       unit->title);
			listed++;

			if (style == STYLE_TEXT)
				printf("  %-48s %s\n      %s\n", entry->name, perf, entry->meaning);
			else if (style == STYLE_NAMES)
				puts(entry->name);
			else
				json_array_append_new(array, json_pack("{ss,ss,ss,ss,so}",
					"name", entry->name, "chip", phi_chip_id(chip),
					"pmu", unit->pmu, "perf", perf,
					"description", json_text(entry->meaning)));
		}
	}
	return listed;
}

/* Not part of any name, but the parser may know it, or something near it. */
static __noreturn void suggest(enum phi_chip chip, const char *pattern)
{
	struct phi_event event;

	if (!phi_event_parse(chip ?: PHI_KNL, pattern, &event))
		die("no name holds '%s', but it is an event: try 'phipmu explain'", pattern);
	if (phi_last_error()->cause == PHI_E_EVENT_MISSPELT ||
	    phi_last_error()->cause == PHI_E_EVENT_OF_OTHER_CHIP)
		die("%s", phipmu_error());
	die("no event matches '%s'", pattern);
}

int list_main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "cpu", required_argument, NULL, 'c' },
		{ "groups", no_argument, NULL, 'g' },
		{ "json", no_argument, NULL, 'j' },
		{ "names", no_argument, NULL, 'n' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	size_t (*list)(enum phi_chip, const char *, enum style, json_t *) = list_chip;
	enum phi_chip chip = PHI_OTHER;
	enum style style = STYLE_TEXT;
	json_t *array = json_array();
	const char *pattern;
	size_t listed = 0;
	int option;

	while ((option = next_option(argc, argv, "h", options, help)) != -1) {
		if (option == 'c')
			chip = parse_chip(optarg);
		else if (option == 'g')
			list = list_groups;
		else
			style = option == 'j' ? STYLE_JSON : STYLE_NAMES;
	}
	if (argc - optind > 1)
		usage_error("give one pattern, in quotes if it has spaces or a *");
	pattern = optind < argc ? phi_trim(argv[optind]) : "";
	if (strlen(pattern) >= PHI_MAX_EVENT_TEXT)
		usage_error("a pattern can have at most %d characters", PHI_MAX_EVENT_TEXT - 1);
	chip = chip ?: machine_processor()->chip;

	if (chip != PHI_KNC)
		listed += list(PHI_KNL, pattern, style, array);
	if (chip != PHI_KNL)
		listed += list(PHI_KNC, pattern, style, array);
	if (style == STYLE_JSON)
		json_print(stdout, json_incref(array));
	json_decref(array);
	if (!listed && list == list_groups)
		die("no group matches '%s'", pattern);
	if (!listed)
		suggest(chip, pattern);
	return EXIT_SUCCESS;
}
