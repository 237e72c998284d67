// SPDX-License-Identifier: GPL-2.0
#include "cli.h"
#include "machine.h"

const struct phi_processor *machine_processor(void)
{
	static struct phi_processor processor;

	if (!processor.family && phi_read_processor(&processor))
		die("cannot read %s/proc/cpuinfo: %m", phi_sysroot);
	return &processor;
}

int machine_online_cpus(int cpus[PHI_MAX_CPUS])
{
	int count = phi_online_cpus(cpus);

	if (count < 0)
		die("cannot read %s/sys/devices/system/cpu/online", phi_sysroot);
	return count;
}

const struct phi_catalog *catalog_of(enum phi_chip chip)
{
	const struct phi_catalog *catalog = phi_catalog(chip);

	if (!catalog)
		die("%s", phipmu_error());
	return catalog;
}

int machine_boxes(const struct phi_event *event, struct phi_box boxes[PHI_MAX_BOXES])
{
	int count = phi_event_boxes(event, boxes);
	char name[PHI_MAX_NAME];

	if (!count) {
		phi_box_name(event->unit, event->box, name);
		die("this kernel has no PMU %s; 'phipmu doctor' says why", name);
	}
	return count;
}

bool machine_has_watchdog(void)
{
	return phi_file_matches("/proc/sys/kernel/nmi_watchdog", "^1");
}
