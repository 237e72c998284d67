// SPDX-License-Identifier: GPL-2.0
/* A libFuzzer target: nothing crashes the parser, and what it takes can be written back. */
#include <stdlib.h>
#include <string.h>

#include "events/events.h"

static void check(enum phi_chip chip, const char *text)
{
	struct phi_event event, again;
	char perf[PHI_MAX_EVENT_TEXT], perf_again[PHI_MAX_EVENT_TEXT];

	if (phi_event_parse(chip, text, &event))
		return;
	phi_event_check(&event);
	phi_perf_string(&event, perf);
	if (phi_event_parse(chip, perf, &again) || again.unit != event.unit ||
	    (again.config[0] ^ event.config[0]) & ~phi_control_bits(&event) ||
	    again.config[1] != event.config[1])
		abort();
	phi_perf_string(&again, perf_again);
	if (strcmp(perf, perf_again))
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *typed = strndup((const char *)data, size);
	struct phi_list list = { .size = 0 };

	phi_list_add(&list, typed);
	for (int i = 0; i < list.size; i++) {
		check(PHI_KNL, list.entries[i].typed);
		check(PHI_KNC, list.entries[i].typed);
	}
	phi_list_free(&list);
	free(typed);
	return 0;
}
