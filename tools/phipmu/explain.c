// SPDX-License-Identifier: GPL-2.0
/* phipmu explain: an event in all its forms. It is put into JSON, and the text made from that. */
#include <errno.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"
#include "describe.h"
#include "knc.h"
#include "machine.h"
#include "offcore.h"
#include "output.h"
#include "phipmu.h"

#define FIXED_BOX_COUNTER	0xff
#define KNL_REFERENCE_CYCLES	0x0300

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

static const struct phi_field core_controls[] = {
	{ "usr", 0, 16, 16, "count in user mode" },
	{ "os", 0, 17, 17, "count in the kernel" },
	{ "int", 0, 20, 20, "interrupt on overflow" },
	{ "en", 0, 22, 22, "enable the counter" },
	{ 0 }
};

static const struct phi_field box_controls[] = {
	{ "rst", 0, 17, 17, "clear the counter" },
	{ "ov_en", 0, 20, 20, "signal an overflow" },
	{ "en", 0, 22, 22, "enable the counter" },
	{ 0 }
};

/* The requests' own table has bits 15:0. */
static const char *const response_bits[] = {
	[16] = "any response",
	[17] = "supplier: an address outside memory (with bit 37)",
	[19] = "supplier: the L2 of a near tile",
	[20] = "supplier: the L2 of a near tile",
	[21] = "supplier: near MCDRAM (with bit 31)",
	[22] = "supplier: far MCDRAM (with bit 32), or a far tile's L2 (with bit 35 or 36)",
	[23] = "supplier: near DDR (with bit 31)",
	[24] = "supplier: far DDR (with bit 32)",
	[25] = "supplier: this tile's L2, in state M",
	[26] = "supplier: this tile's L2, in state E",
	[27] = "supplier: this tile's L2, in state S",
	[28] = "supplier: this tile's L2, in state F",
	[31] = "snoop: none, as for near memory",
	[32] = "snoop: none, as for far memory",
	[35] = "snoop: forwarded from state E or F",
	[36] = "snoop: forwarded from state M",
	[37] = "snoop: an address outside memory",
	[38] = "add up the cycles that requests are in flight",
};

/* JSON's numbers do not hold 64 bits. */
static json_t *json_hex(uint64_t value)
{
	char text[24];

	sprintf(text, "0x%" PRIx64, value);
	return json_string(text);
}

static void add_note(json_t *notes, char *text)
{
	json_array_append_new(notes, json_text(text));
	free(text);
}

static const struct phi_field *field_at(const struct phi_event *event, int word, int bit)
{
	const struct phi_field *lists[] = {
		event->unit->fields, event->unit->boxes ? box_controls : core_controls,
	};

	for (size_t i = 0; i < ARRAY_SIZE(lists); i++) {
		for (const struct phi_field *field = lists[i]; field->name; field++) {
			if (field->word == word && field->low == bit)
				return field;
		}
	}
	return NULL;
}

static json_t *fields(const struct phi_event *event)
{
	json_t *array = json_array();

	for (int bit = 0; bit < 128; bit++) {
		const struct phi_field *field = field_at(event, bit / 64, bit % 64);

		/* The event code and the unit mask mean something even when they are 0. */
		if (field && (phi_field_get(event, field) || !bit || bit == 8))
			json_array_append_new(array, json_pack("{ss,ss,si,si,so,ss}",
				"name", field->name, "word", field->word ? "config1" : "config",
				"high", field->high, "low", field->low,
				"value", json_hex(phi_field_get(event, field)),
				"meaning", field->meaning));
	}
	return array;
}

static const char *offcore_bit_meaning(int bit)
{
	const struct phi_offcore_name *request = phi_offcore_requests;

	if (BIT_ULL(bit) & OFFCORE_RESERVED)
		return "RESERVED";
	if (BIT_ULL(bit) & OFFCORE_TOLERATED)
		return "reserved, but harmless";
	if (!(BIT_ULL(bit) & OFFCORE_REQUESTS))
		return response_bits[bit];
	while (request->bits != BIT_ULL(bit))
		request++;
	return request->meaning;
}

static json_t *offcore_bits(uint64_t value)
{
	json_t *array = json_array();

	for (int bit = 0; bit < 64; bit++) {
		if (value & BIT_ULL(bit))
			json_array_append_new(array, json_pack("{si,ss}", "bit", bit, "meaning",
							       offcore_bit_meaning(bit)));
	}
	return array;
}

static void add_offcore_notes(const struct phi_event *event, json_t *notes)
{
	uint64_t value = event->config[1], typed = event->config[0] & PHI_SELECT_CODE;
	uint64_t right = phi_offcore_event(value, typed);
	char bits[128];

	if (!value) {
		add_note(notes,
			 text_printf("This event needs a value: add offcore_rsp=, such as 0x18000 for every request."));
		return;
	}
	if (right)
		add_note(notes, text_printf("The offcore value goes to MSR %s%s.",
					    right == OFFCORE_EVENT_0 ? "0x1a6" : "0x1a7",
					    right == typed ? "" : ", because the other cannot count it"));
	if (value & OFFCORE_TOLERATED) {
		phi_name_bits(value & OFFCORE_TOLERATED, bits, sizeof(bits));
		add_note(notes, text_printf("Mainline Linux refuses %s; a patched kernel does not. 0x%" PRIx64 " works on both.",
					    bits, (uint64_t)(value & ~OFFCORE_TOLERATED)));
	}
}

static const char *counter_note(const struct phi_event *event)
{
	uint64_t code = event->config[0] & 0xff, umask = event->config[0] >> 8 & 0xff;
	const char *pmu = event->unit->pmu;

	if ((event->chip == PHI_KNC && umask == KNC_UMASK_L2) ||
	    (!strcmp(pmu, "uncore_cha") && (code == 0x11 || code == 0x1f || code == 0x36)))
		return "Only counter 0 can count it, so two such events take turns.";
	if (event->config[0] == FIXED_BOX_COUNTER &&
	    (event->unit->extended_config || !strcmp(pmu, "uncore_ubox")))
		return "This code stands for the box's fixed counter of clock ticks.";
	if (event->chip == PHI_KNL && !event->unit->boxes &&
	    (event->config[0] & PHI_SELECT_CODE) == KNL_REFERENCE_CYCLES)
		return "This code stands for fixed counter 2, and works in no select register.";
	return NULL;
}

static json_t *notes_on(const struct phi_event *event, bool has_name)
{
	uint64_t controls = event->config[0] & control_bits(event);
	json_t *notes = json_array();
	char bits[320];

	if (controls)
		add_note(notes, text_printf("The 0x%02" PRIx64 " in bits 23:16 is for wrmsr. perf ignores it, and sets those bits itself%s.",
					    controls >> 16,
					    event->unit->boxes ? "" : "; :u and :k choose the mode"));
	for (int word = 0; word < 2; word++) {
		phi_name_bits(stray_bits(event, word), bits, sizeof(bits));
		if (*bits)
			add_note(notes, text_printf("No field of %s has %s.",
						    word ? "config1" : "config", bits));
	}
	if (phi_is_offcore(event))
		add_offcore_notes(event, notes);
	if (counter_note(event))
		add_note(notes, text_printf("%s", counter_note(event)));
	if (event->unit->boxes)
		add_note(notes, text_printf("It counts the whole chip: use perf stat -a."));

	if (event->chip == PHI_KNL && !event->unit->boxes && !has_name && !phi_is_offcore(event) &&
	    !phi_offcore_check_value(event->config[0]))
		add_note(notes, text_printf("If this is an offcore value, ask for offcore_rsp=0x%" PRIx64 ".",
					    event->config[0]));
	return notes;
}

/* The name that was typed, or else the first with the most bits. */
static const struct phi_entry *best_name(const struct phi_event *event, const char *typed)
{
	const struct phi_catalog *catalog = catalog_of(event->chip);
	const struct phi_entry *best = NULL;
	char key[PHI_MAX_EVENT_TEXT];
	size_t best_rank = 0;

	phi_catalog_key(typed, key);
	for (size_t i = 0; i < catalog->size; i++) {
		const struct phi_entry *entry = &catalog->entries[i];
		size_t rank = strstr(key, entry->key) ? strlen(entry->key) :
							1U + (entry->config[0] > PHI_SELECT_CODE);

		if (rank > best_rank && entry_names(entry, event)) {
			best = entry;
			best_rank = rank;
		}
	}
	return best;
}

static void add_names(json_t *object, const struct phi_event *event, const char *typed)
{
	const struct phi_catalog *catalog = catalog_of(event->chip);
	const struct phi_entry *best = best_name(event, typed);
	json_t *names = json_array();

	for (size_t i = 0; best && i < catalog->size; i++) {
		const struct phi_entry *entry = &catalog->entries[i];

		if (entry_names(entry, event) && entry->config[0] == best->config[0])
			json_array_insert_new(names, entry == best ? 0 : json_array_size(names),
					      json_string(entry->name));
	}
	json_object_set_new(object, "names", names);
	json_object_set_new(object, "description", best ? json_text(best->meaning) : json_null());
}

/* What a wrmsr script writes to count the same. */
static uint64_t select_value(const struct phi_event *event)
{
	uint64_t value = event->config[0] | PHI_SELECT_ENABLE;

	if (event->unit->boxes || value & (PHI_SELECT_USER | PHI_SELECT_KERNEL))
		return value;
	return value | (event->user || !event->kernel ? PHI_SELECT_USER : 0) |
	       (event->kernel || !event->user ? PHI_SELECT_KERNEL : 0);
}

static json_t *explain(const char *typed, struct phi_event *event)
{
	char perf[PHI_MAX_EVENT_TEXT], pmu[PHI_MAX_NAME];
	json_t *object;

	perf_string(event, perf);
	phi_box_name(event->unit, event->box, pmu);
	object = json_pack("{so,ss,ss,ss}", "event", json_text(typed), "chip", chip_id(event->chip),
			   "pmu", pmu, "perf", perf);
	resolve_generic(event);
	add_names(object, event, typed);
	if (event->type != PERF_TYPE_RAW)
		return object;

	json_object_set_new(object, "config", json_hex(event->config[0] & ~control_bits(event)));
	json_object_set_new(object, "config1", json_hex(event->config[1]));
	json_object_set_new(object, "select", json_hex(select_value(event)));
	json_object_set_new(object, "fields", fields(event));
	if (phi_is_offcore(event))
		json_object_set_new(object, "offcore", offcore_bits(event->config[1]));
	json_object_set_new(object, "notes",
			    notes_on(event, json_array_size(json_object_get(object, "names"))));
	if (event->config[1] && phi_offcore_check(event))
		json_object_set_new(object, "error", json_text(phipmu_error()));
	return object;
}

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

static void print_text(const json_t *object, const struct phi_event *event)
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

/* Returns the exit status. */
static int explain_one(enum phi_chip chip, const char *typed, bool as_json)
{
	static bool printed;
	struct phi_event event;
	int status = EXIT_SUCCESS;
	json_t *object;

	if (!chip) {
		int error = phi_event_parse(PHI_KNL, typed, &event);

		/* Of two failures, the one with a suggestion is the more useful. */
		chip = error && !strstr(phipmu_error(), "did you mean") &&
		       (error == -ENOENT || error == -ENODEV) &&
		       (!phi_event_parse(PHI_KNC, typed, &event) ||
			strstr(phipmu_error(), "did you mean")) ? PHI_KNC : PHI_KNL;
	}
	if (phi_event_parse(chip, typed, &event)) {
		notice("%s", phipmu_error());
		return EXIT_FAILURE;
	}
	object = explain(typed, &event);
	if (as_json) {
		json_print(stdout, json_incref(object));
	} else {
		fputs(printed ? "\n" : "", stdout);
		print_text(object, &event);
		printed = true;
	}
	if (member(object, "error")) {
		fflush(stdout);
		notice("%s", member(object, "error"));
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
	int option, events = 0, status = EXIT_SUCCESS;
	enum phi_chip chip = PHI_OTHER;
	bool as_json = false;

	/* -e does nothing, so that a part of a perf command can be pasted. */
	while ((option = next_option(argc, argv, "eh", options, help)) != -1) {
		if (option == 'c')
			chip = parse_chip(optarg);
		as_json |= option == 'j';
	}
	chip = chip ?: machine_cpu()->chip;
	for (int i = optind; i < argc; i++) {
		char *list = checked(phi_event_ungroup(argv[i])), *rest = list, *typed;

		for (; (typed = phi_event_next(&rest)); events++)
			status |= explain_one(chip, typed, as_json);
		free(list);
	}
	if (!events)
		usage_error("which event?");
	return status;
}
