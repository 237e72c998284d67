// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <string.h>

#include "events/codes/unit.h"
#include "foreign.h"

static bool is_tracepoint(const char *text)
{
	static const char *const mounts[] = { "/sys/kernel/tracing", "/sys/kernel/debug/tracing" };
	int length = strcspn(text, ":");
	const char *name = text + length + 1;
	size_t matches = 0;
	glob_t found;

	for (size_t i = 0; text[length] && *name && !matches && i < ARRAY_SIZE(mounts); i++) {
		matches = phi_glob(&found, "%s/events/%.*s/%.*s/id", mounts[i], length, text,
				   (int)strcspn(name, ":/"), name);
		globfree(&found);
	}
	return matches;
}

static bool is_ours(const char *pmu)
{
	return !strncmp(pmu, "cpu/", 4) || !strncmp(pmu, "uncore_", 7);
}

bool phi_is_foreign(const char *text)
{
	static const char *const timers[] = { "duration_time", "user_time", "system_time" };
	size_t length = strcspn(text, ":/");

	for (size_t i = 0; i < ARRAY_SIZE(timers); i++) {
		if (length == strlen(timers[i]) && !strncmp(text, timers[i], length))
			return true;
	}
	if (text[length] == '/')
		return !is_ours(text) &&
		       phi_file_exists(PHI_PMU_DIRECTORY "/%.*s/type", (int)length, text);
	return !strncmp(text, "mem:", 4) || is_tracepoint(text);
}
