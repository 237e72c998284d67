// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <string.h>

#include "key.h"

/* Where the manuals, perf and libpfm4 differ. The second of a pair is never the longer. */
static const char *const synonyms[][2] = {
	{ "UNC_CHA_", "UNC_H_" },
	{ "UNC_C_", "UNC_H_" },
	{ "INGRESS_RETRY_", "RXR_" },
	{ "INGRESS_", "RXR_" },
	{ "EGRESS_", "TXR_" },
	{ "DEMAND_", "DMND_" },
	{ "ANY_REJECT_IPQ0", "ANY_REJECT" },
	{ "ANY_REJECT_IRQ0", "ANY_REJECT" },
	{ "IRQ01_", "IRQ1_" },
	{ "STARVED_IFV", "STARVED_IVF" },
};

static void replace_all(char *text, const char *old, const char *new)
{
	size_t old_length = strlen(old), new_length = strlen(new);

	for (text = strstr(text, old); text; text = strstr(text + new_length, old)) {
		memmove(text + new_length, text + old_length, strlen(text + old_length) + 1);
		memcpy(text, new, new_length);
	}
}

void phi_name_key(const char *name, char key[PHI_MAX_EVENT_TEXT])
{
	size_t i;

	/* Not toupper(), which follows the program's locale. */
	for (i = 0; name[i] && i < PHI_MAX_EVENT_TEXT - 1; i++) {
		if (name[i] >= 'a' && name[i] <= 'z')
			key[i] = name[i] - 'a' + 'A';
		else
			key[i] = name[i] == '.' || name[i] == ':' || name[i] == '-' ? '_' : name[i];
	}
	key[i] = '\0';
	for (i = 0; i < ARRAY_SIZE(synonyms); i++)
		replace_all(key, synonyms[i][0], synonyms[i][1]);
}
