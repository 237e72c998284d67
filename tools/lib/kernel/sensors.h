/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Energy, power and temperature, which other drivers than ours measure. */
#ifndef PHI_KERNEL_SENSORS_H
#define PHI_KERNEL_SENSORS_H

#include "base/base.h"

struct phi_sensor;

struct phi_sensor_kind {
	const char *name;
	const char *likwid_name;	/* may be NULL */
	const char *meaning;
	const char *unit;
	double scale;			/* a reading of 1 in that unit */
	const char *energy_event;	/* if it adds up: its name in the PMU "power" */
	int card_line;			/* or its line in the card's file, from 1 */
};

struct phi_sensor {
	const struct phi_sensor_kind *kind;
	int fd;
};

/* By either name, in any letter case; or NULL. */
const struct phi_sensor_kind *phi_sensor_named(const char *name);

int phi_sensor_open(struct phi_sensor *sensor, const struct phi_sensor_kind *kind);
void phi_sensor_close(struct phi_sensor *sensor);

/* Energy since the opening, or else the present value. False if it gives none now. */
bool phi_sensor_read(const struct phi_sensor *sensor, uint64_t *reading);

#endif
