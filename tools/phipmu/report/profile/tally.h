/* SPDX-License-Identifier: GPL-2.0 */
/* Event counts summed by name. */
#ifndef PHIPMU_REPORT_PROFILE_TALLY_H
#define PHIPMU_REPORT_PROFILE_TALLY_H

#include "samples.h"

#define TALLY_NAMES		3

struct tally_row {
	const char *name[TALLY_NAMES];
	uint64_t samples;
	uint64_t count[];
};

struct tally {
	size_t events;
	struct tally_row **row;
	size_t rows;
	void *index;
};

/* @names has up to TALLY_NAMES, as many in every call. They are copied. */
void tally_add(struct tally *tally, const char *const *names, const struct sample *sample);

/* An event that was recorded twice has given two estimates of one count. */
void tally_average_copies(struct tally *tally, const unsigned int *copies);

/* The highest count of @event first. */
void tally_sort(struct tally *tally, size_t event);

uint64_t tally_total(const struct tally *tally, size_t event);

#endif
