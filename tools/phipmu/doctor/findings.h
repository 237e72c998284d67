/* SPDX-License-Identifier: GPL-2.0 */
/* An examination, and what it has found so far. */
#ifndef PHIPMU_DOCTOR_FINDINGS_H
#define PHIPMU_DOCTOR_FINDINGS_H

#include "common/json.h"
#include "events/events.h"

/* From harmless to fatal. */
enum verdict { VERDICT_OK, VERDICT_SKIP, VERDICT_WARN, VERDICT_FAIL };

/* The parts of the machine that the events in question need; without events, all. */
#define NEEDS_CORE		BIT_ULL(0)
#define NEEDS_OFFCORE		BIT_ULL(1)
#define NEEDS_UNCORE		BIT_ULL(2)
#define NEEDS_MEMORY_BOXES	BIT_ULL(3)

struct doctor {
	enum phi_chip chip;
	uint64_t needs;
	uint64_t units;		/* and their PMUs: bit n for phi_units()[n] */
	bool has_events;
	bool perf_in_use;	/* by another process */
	/* Why no check may count, or NULL. */
	const char *no_counting;
	enum verdict worst;
	json_t *findings;
};

/* @check names the diagnosis for scripts, and never changes. @fix may be NULL. */
__printf(5, 6) void finding(struct doctor *doctor, enum verdict verdict, const char *check,
			    const char *fix, const char *format, ...);

void print_findings(const struct doctor *doctor);
void print_findings_json(const struct doctor *doctor);

#endif
