// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <stdlib.h>

#include "boxes.h"

bool phi_find_box(const struct phi_unit *unit, int number, struct phi_box *box)
{
	char text[16];

	box->number = number;
	phi_box_name(unit, number, box->name);
	if (phi_read_file(text, sizeof(text), PHI_PMU_DIRECTORY "/%s/type", box->name))
		return false;
	box->type = atoi(text);
	phi_read_file(text, sizeof(text), PHI_PMU_DIRECTORY "/%s/cpumask", box->name);
	box->cpu = atoi(text);
	return true;
}

int phi_event_boxes(const struct phi_event *event, struct phi_box boxes[PHI_MAX_BOXES])
{
	int count = 0;

	for (int number = 0; number < (int)event->unit->boxes; number++) {
		if (event->box == PHI_ALL_BOXES || event->box == number)
			count += phi_find_box(event->unit, number, &boxes[count]);
	}
	return count;
}

int phi_no_boxes(const struct phi_event *event)
{
	char name[PHI_MAX_NAME];

	phi_box_name(event->unit, event->box, name);
	return phi_fail(ENODEV, PHI_E_NO_PMU, .subject = name);
}

static unsigned long read_id(const char *folder, const char *name)
{
	char text[16];

	phi_read_file(text, sizeof(text), "%s/%s", folder, name);
	return strtoul(text, NULL, 16);
}

const struct phi_unit *phi_unit_of_device(const char *folder)
{
	unsigned long device = read_id(folder, "device");

	phi_for_each_unit(unit, PHI_KNL) {
		if (device && unit->pci_device == device && read_id(folder, "vendor") == PHI_PCI_VENDOR)
			return unit;
	}
	return NULL;
}

bool phi_has_mmconfig(void)
{
	return phi_file_matches("/proc/iomem", "PCI (MMCONFIG|ECAM)");
}
