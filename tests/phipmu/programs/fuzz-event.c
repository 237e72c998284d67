// SPDX-License-Identifier: GPL-2.0
/* A libFuzzer target: nothing crashes the parser, and what it takes can be written back. */
#include <stdlib.h>
#include <string.h>

#include "describe.h"
#include "offcore.h"

static void check(enum phi_chip chip, const char *text)
{
	struct phi_event event, again;
	char perf[PHI_MAX_EVENT_TEXT], perf_again[PHI_MAX_EVENT_TEXT];

	if (phi_event_parse(chip, text, &event))
		return;
	phi_offcore_check(&event);
	perf_string(&event, perf);
	if (phi_event_parse(chip, perf, &again) || again.unit != event.unit ||
	    (again.config[0] ^ event.config[0]) & ~control_bits(&event) ||
	    again.config[1] != event.config[1])
		abort();
	perf_string(&again, perf_again);
	if (strcmp(perf, perf_again))
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *typed = strndup((const char *)data, size);
	char *list = phi_event_ungroup(typed), *rest = list, *text;

	while ((text = phi_event_next(&rest))) {
		check(PHI_KNL, text);
		check(PHI_KNC, text);
	}
	free(list);
	free(typed);
	return 0;
}
