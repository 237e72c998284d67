// SPDX-License-Identifier: GPL-2.0
/* phipmu explain: an event in all its forms. */
#include <errno.h>
#include <stdlib.h>

#include "common/cli.h"
#include "common/machine.h"
#include "common/output.h"
#include "explanation.h"

static const char help[] =
	"usage: phipmu explain [--cpu knl|knc] [--json] EVENT...\n"
	"Shows an event's names, perf string and raw code, and what each bit means.\n"
	"EVENT is a name in perf's, libpfm4's or Intel's spelling, a perf string, or a code.\n"
	"\n"
	"  --cpu CHIP   for that chip; the default is this one, or on another machine\n"
	"               the chip that has the event, Knights Landing first\n"
	"  --json       print one JSON object per event\n"
	"\n"
	"Examples:\n"
	"  phipmu explain RxR_Occupancy.IRQ\n"
	"  phipmu explain 0x004301b7\n"
	"  phipmu explain cpu/config=0x004301b7,config1=0x3F80608000/\n"
	"  phipmu explain --cpu knc r10cb\n";

/* Of two failures, the one with a suggestion is the more useful. */
static enum phi_chip chip_that_has(const char *typed)
{
	struct phi_event event;
	int error = phi_event_parse(PHI_KNL, typed, &event);

	if ((error != -ENOENT && error != -ENODEV) ||
	    phi_last_error()->cause == PHI_E_EVENT_MISSPELT)
		return PHI_KNL;
	error = phi_event_parse(PHI_KNC, typed, &event);
	return !error || phi_last_error()->cause == PHI_E_EVENT_MISSPELT ? PHI_KNC : PHI_KNL;
}

static void explain_sensor(const struct phi_sensor_kind *sensor, const char *typed, bool as_json)
{
	if (as_json)
		json_print(stdout, json_pack("{so,s[s],ss,ss,ss}", "event", json_text(typed),
					     "names", sensor->name, "pmu", "sensor",
					     "description", sensor->meaning, "unit", sensor->unit));
	else
		printf("name     %s\nmeasures %s, in %s\n", sensor->name, sensor->meaning, sensor->unit);
}

/* Returns the exit status. */
static int explain_one(enum phi_chip chip, const char *typed, bool as_json)
{
	static bool printed;
	struct phi_event event;
	int status = EXIT_SUCCESS;
	const char *error;
	json_t *object;

	if (phi_sensor_named(typed)) {
		explain_sensor(phi_sensor_named(typed), typed, as_json);
		return EXIT_SUCCESS;
	}
	if (phi_event_parse(chip ?: chip_that_has(typed), typed, &event)) {
		notice("%s", phipmu_error());
		return EXIT_FAILURE;
	}
	object = explain(typed, &event);
	if (as_json) {
		json_print(stdout, json_incref(object));
	} else {
		fputs(printed ? "\n" : "", stdout);
		print_explanation(object, &event);
		printed = true;
	}
	error = json_string_value(json_object_get(object, "error"));
	if (error) {
		fflush(stdout);
		notice("%s", error);
		status = EXIT_FAILURE;
	}
	json_decref(object);
	return status;
}

int explain_main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "cpu", required_argument, NULL, 'c' },
		{ "json", no_argument, NULL, 'j' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	int option, status = EXIT_SUCCESS;
	struct phi_list list = { .size = 0 };
	enum phi_chip chip = PHI_OTHER;
	bool as_json = false;

	/* -e does nothing, so that a part of a perf command can be pasted. */
	while ((option = next_option(argc, argv, "eh", options, help)) != -1) {
		if (option == 'c')
			chip = parse_chip(optarg);
		as_json |= option == 'j';
	}
	chip = chip ?: machine_processor()->chip;
	for (int i = optind; i < argc; i++) {
		if (phi_list_add(&list, argv[i]))
			die("%s", phipmu_error());
	}
	if (!list.size)
		usage_error("which event?");
	for (int i = 0; i < list.size; i++)
		status |= explain_one(chip, list.entries[i].typed, as_json);
	phi_list_free(&list);
	return status;
}
