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

int machine_node_of(int cpu)
{
	static signed char node_of[PHI_MAX_CPUS];
	struct phi_node nodes[PHI_MAX_NODES];
	int cpus[PHI_MAX_CPUS];

	/* The table holds one more than the number. A CPU that has just come is not in it. */
	for (int i = node_of[cpu] ? 0 : phi_nodes(nodes); i--;) {
		for (int n = phi_node_cpus(nodes[i].number, cpus); n-- > 0;)
			node_of[cpus[n]] = 1 + nodes[i].number;
	}
	return node_of[cpu] ? node_of[cpu] - 1 : 0;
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

	if (!count && phi_no_boxes(event))
		die("%s", phipmu_error());
	return count;
}

bool machine_has_watchdog(void)
{
	return phi_file_matches("/proc/sys/kernel/nmi_watchdog", "^1");
}
