/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the host's copy of each module that was sampled on the card. */
#ifndef PHIPMU_REPORT_PROFILE_SYMBOLS_H
#define PHIPMU_REPORT_PROFILE_SYMBOLS_H

#include "samples.h"

/* What a result holds besides its samples. For a bare perf.data, all is NULL. */
struct profile_result {
	const char *directory;
	char *machine, *release;
};

/* Sets @recording's symbol options, for reading it with @detail. They refer to links in @root. */
void symbols_resolve(struct recording *recording, const struct profile_result *result,
		     const struct words *directories, enum sample_detail detail, const char *root);

/* A file that has @module's name but is another build, or NULL. */
const char *symbols_rejected_file(const char *module);

#endif
