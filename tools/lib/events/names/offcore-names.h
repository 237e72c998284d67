/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The names of offcore requests and responses. */
#ifndef PHI_EVENTS_OFFCORE_NAMES_H
#define PHI_EVENTS_OFFCORE_NAMES_H

#include "events/codes/offcore.h"

/* A request or a response. The lists end with one that has no name. */
struct phi_offcore_name {
	const char *name;
	uint64_t bits;
	const char *meaning;
};

extern const struct phi_offcore_name phi_offcore_requests[], phi_offcore_responses[];

/* The bits of a request or response; 0 if there is no such name. */
uint64_t phi_offcore_bits(const char *name);

const char *phi_offcore_bit_meaning(int bit);

#endif
