/* SPDX-License-Identifier: GPL-2.0 */
/* Which CPUs are online, as they come and go. */
#ifndef PHIPMU_COMMON_METER_HOTPLUG_H
#define PHIPMU_COMMON_METER_HOTPLUG_H

#include "topology/topology.h"

struct hotplug {
	int fd;				/* readable when the kernel has news; or -1 */
	uint64_t looked_at;		/* by counter_clock() */
	bool online[PHI_MAX_CPUS];
	bool was_online[PHI_MAX_CPUS];	/* at any time since the look before */
};

void hotplug_listen(struct hotplug *hotplug);

/* Whether any CPU has come or gone since the last look. */
bool hotplug_look(struct hotplug *hotplug);

#endif
