/* SPDX-License-Identifier: GPL-2.0 */
/* A tally as a table of hotspots. */
#ifndef PHIPMU_REPORT_PROFILE_TABLE_H
#define PHIPMU_REPORT_PROFILE_TABLE_H

#include "common/sheet.h"
#include "tally.h"

struct hotspots {
	struct tally tally;
	/* The titles of the tally's names. */
	const char *const *titles;
	/* All names but the first are numbers. */
	bool has_ids;
	const struct words *events;
	/* The event that orders the rows; and with has_cpi, the one that it is divided by. */
	size_t leading_event, instructions;
	bool has_cpi;
	/* Where source files are, if each row's first name is a line to be shown. */
	const struct words *source_directories;
};

void hotspots_print(const struct hotspots *hotspots, struct sheet *sheet);
/* Their leading events, the largest change first. */
void hotspots_compare(const struct hotspots *before, const struct hotspots *after, struct sheet *sheet);

#endif
