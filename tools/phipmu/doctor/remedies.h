/* SPDX-License-Identifier: GPL-2.0 */
/* The fixes that several checks give. */
#ifndef PHIPMU_DOCTOR_REMEDIES_H
#define PHIPMU_DOCTOR_REMEDIES_H

#include "events/events.h"

#define SEE_DMESG "see 'dmesg | grep Perf'"
#define SEE_THE_FIELDS "'phipmu explain' shows its fields, and 'phipmu list' this chip's events"
#define APPLY_THE_SERIES \
	"patch the kernel with phi-pmu ('make apply KDIR=...'), build it, and boot it"

bool series_is_off(void);

/* How to get our drivers onto this machine. */
const char *kernel_fix(void);

/* For a cause from phi_find_fault(). */
const char *fix_for_fault(enum phi_cause cause);

/* "use" and the event as perf takes it. To be freed. */
char *use_event(const struct phi_event *event);

/* The bits that a suggested offcore value must not have on this kernel, though the chip takes them. */
uint64_t refused_offcore_bits(enum phi_chip chip);

#endif
