/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The uncore PMUs that the running kernel has. */
#ifndef PHI_KERNEL_BOXES_H
#define PHI_KERNEL_BOXES_H

#include "events/events.h"

struct phi_box {
	int number;
	char name[PHI_MAX_NAME];
	uint32_t type;
	int cpu;		/* the one to open its events on */
};

/* False if the kernel does not have it. Its name is set even then. */
bool phi_find_box(const struct phi_unit *unit, int number, struct phi_box *box);

/* Those of @event's boxes that the kernel has. Returns how many. */
int phi_event_boxes(const struct phi_event *event, struct phi_box boxes[PHI_MAX_BOXES]);
/* Records that there is none. */
int phi_no_boxes(const struct phi_event *event);

#define PHI_PCI_DIRECTORY	"/sys/bus/pci/devices"
#define PHI_PCI_VENDOR		0x8086

/* The kind of box that a folder in that directory stands for, on whatever bus; or NULL. */
const struct phi_unit *phi_unit_of_device(const char *folder);

/* Whether the kernel has a way to PCI config space above 0xff. */
bool phi_has_mmconfig(void);

#endif
