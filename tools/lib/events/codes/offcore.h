/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The offcore response events of Knights Landing. */
#ifndef PHI_EVENTS_OFFCORE_H
#define PHI_EVENTS_OFFCORE_H

#include "event.h"

/* The unit mask picks the register: MSR 0x1a6 or 0x1a7. */
#define OFFCORE_EVENT_0		0x01b7
#define OFFCORE_EVENT_1		0x02b7

#define OFFCORE_REQUESTS	GENMASK_ULL(15, 0)
#define OFFCORE_ANY_REQUEST	BIT_ULL(15)
#define OFFCORE_ANY_RESPONSE	BIT_ULL(16)
#define OFFCORE_SUPPLIERS	GENMASK_ULL(28, 17)
#define OFFCORE_OWN_TILE	GENMASK_ULL(28, 25)
#define OFFCORE_SNOOPS		GENMASK_ULL(37, 31)
#define OFFCORE_OUTSTANDING	BIT_ULL(38)

#define OFFCORE_ONLY_0		OFFCORE_OUTSTANDING
#define OFFCORE_ONLY_1		(BIT_ULL(8) | BIT_ULL(11) | BIT_ULL(14))
#define OFFCORE_RESERVED	(BIT_ULL(18) | GENMASK_ULL(30, 29) | GENMASK_ULL(63, 39))
/* Reserved too, but real chips count with them set. Only mainline Linux refuses them. */
#define OFFCORE_TOLERATED	(GENMASK_ULL(4, 3) | GENMASK_ULL(34, 33))

/* The event whose register can count @value, and @preferred if both can; 0 if neither. */
uint64_t phi_offcore_event(uint64_t value, uint64_t preferred);

/* Whatever the unit mask, as for the kernel. */
bool phi_is_offcore(const struct phi_event *event);

/* Our driver has the same rule. perf's own list has a value that matches nothing. */
enum phi_offcore_verdict { OFFCORE_GOOD, OFFCORE_MATCHES_NOTHING, OFFCORE_REFUSED };

enum phi_offcore_verdict phi_offcore_judge(uint64_t value);

/* These take any event, and record what is wrong. The first gives -EINVAL for a refused value. */
int phi_offcore_check(const struct phi_event *event);
bool phi_offcore_matches_nothing(const struct phi_event *event);

/* Clears bits of the value, and picks the unit mask that fits. False if the rest is no good. */
bool phi_offcore_mend(struct phi_event *event, uint64_t unwanted);

#endif
