/* SPDX-License-Identifier: GPL-2.0 */
/* What a command cannot go on without knowing of a machine. These die on an error. */
#ifndef PHIPMU_COMMON_MACHINE_H
#define PHIPMU_COMMON_MACHINE_H

#include "kernel/kernel.h"

const struct phi_processor *machine_processor(void);
int machine_online_cpus(int cpus[PHI_MAX_CPUS]);
/* 0 on a kernel without NUMA. */
int machine_node_of(int cpu);

const struct phi_catalog *catalog_of(enum phi_chip chip);

/* The boxes that are to count an uncore event: at least one. Returns how many. */
int machine_boxes(const struct phi_event *event, struct phi_box boxes[PHI_MAX_BOXES]);

/* Whether the NMI watchdog holds a counter. */
bool machine_has_watchdog(void);

#endif
