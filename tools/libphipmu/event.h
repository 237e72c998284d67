/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Events, and how text becomes one. Shared with the tool, but not installed.
 * A function that returns a negative errno value has set phipmu_error().
 */
#ifndef PHIPMU_EVENT_H
#define PHIPMU_EVENT_H

#include "util.h"

#define PHI_MAX_EVENT_TEXT	512
#define PHI_MAX_NAME		96
#define PHI_PMU_DIRECTORY	"/sys/bus/event_source/devices"

/* Knights Mill has the PMU of Knights Landing. */
enum phi_chip { PHI_OTHER, PHI_KNC, PHI_KNL };

enum phi_chip phi_chip_of(unsigned int family, unsigned int model);
enum phi_chip phi_this_chip(void);
const char *phi_chip_name(enum phi_chip chip);

/* An event select register. perf's config has the same layout, less the control bits. */
#define PHI_SELECT_CODE		GENMASK_ULL(15, 0)
#define PHI_SELECT_USER		BIT_ULL(16)
#define PHI_SELECT_KERNEL	BIT_ULL(17)
#define PHI_SELECT_EDGE		BIT_ULL(18)
#define PHI_SELECT_INTERRUPT	BIT_ULL(20)
#define PHI_SELECT_ENABLE	BIT_ULL(22)

/* A field of config (word 0) or config1 (word 1), named as in sysfs. */
struct phi_field {
	const char *name;
	unsigned char word, high, low;
	const char *meaning;
};

/* The core PMU of a chip, or a type of uncore box. */
struct phi_unit {
	const char *pmu;		/* without the box's number */
	const char *title;
	const char *libpfm_name;
	unsigned int boxes;		/* 0 for a core PMU; a single box has no number */
	bool extended_config;		/* its registers lie above 0xff in PCI config space */
	const struct phi_field *fields;	/* up to one without a name */
};

/* The core comes first. Up to one without a PMU name. */
const struct phi_unit *phi_units(enum phi_chip chip);
void phi_box_name(const struct phi_unit *unit, int box, char name[PHI_MAX_NAME]);
/* Of the running kernel; -ENODEV if it has no such PMU. */
int phi_pmu_type(const char *pmu);

#define PHI_ALL_BOXES (-1)

struct phi_event {
	enum phi_chip chip;
	const struct phi_unit *unit;
	int box;
	/* PERF_TYPE_*. An uncore event has PERF_TYPE_RAW here, and its box's type when opened. */
	uint32_t type;
	uint64_t config[2];
	/* The privilege levels that were asked for. With neither, the caller chooses. */
	bool user, kernel;
	unsigned int precise;
};

const struct phi_field *phi_field_named(const struct phi_unit *unit, const char *name);
uint64_t phi_field_mask(const struct phi_field *field);
uint64_t phi_field_get(const struct phi_event *event, const struct phi_field *field);
int phi_field_set(struct phi_event *event, const struct phi_field *field, uint64_t value);

/*
 * A copy of a list in which each member of a perf group has the group's
 * modifiers: "{a,b}:k" becomes "a:k,b:k". NULL if memory ran out.
 */
char *phi_event_ungroup(const char *list);

/* Takes the next event off a list, in place. NULL at the end. */
char *phi_event_next(char **list);
int phi_event_parse(enum phi_chip chip, const char *text, struct phi_event *event);

/* The parts of that: "NAME.UMASK:MODIFIERS", and "uk" or "c=2" alone. */
int phi_event_by_name(const char *text, const struct phi_unit *only, struct phi_event *event);
int phi_event_modify(struct phi_event *event, const char *modifier);

#endif
