// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The size of the MCDRAM that programs can address tells flat mode (16 GiB)
 * from hybrid mode (8 or 12). Where it does not, as under numa=off, the
 * MCDRAM cache's own events tell whether there is a cache.
 */
#include "boxes.h"
#include "memory-mode.h"
#include "probe.h"

#define GIB_IN_KIB		(1024 * 1024)
#define LEAST_FLAT_KIB		(14 * GIB_IN_KIB)
#define LEAST_HYBRID_KIB	(6 * GIB_IN_KIB)

/* False if they cannot be counted. */
static bool count_cache_accesses(uint64_t *accesses)
{
	struct phi_box boxes[PHI_MAX_BOXES];
	struct phi_event event;
	struct phi_attr attr;

	if (phi_event_parse(PHI_KNL, "uncore_edc_uclk/event=0x02,umask=0x0f/", &event))
		return false;
	phi_attr_init(&attr, &event);
	for (int i = 0, size = phi_event_boxes(&event, boxes); i < size; i++) {
		struct phi_count count;

		attr.type = boxes[i].type;
		if (!phi_probe_count(&attr, 1, boxes[i].cpu, phi_probe_memory, &count) &&
		    count.time_running) {
			*accesses = count.value;
			return true;
		}
	}
	return false;
}

enum phi_memory_mode phi_detect_memory_mode(bool may_count)
{
	uint64_t addressable = phi_addressable_mcdram_kib(), accesses;

	if (addressable >= LEAST_FLAT_KIB)
		return PHI_MEMORY_FLAT;
	if (addressable >= LEAST_HYBRID_KIB)
		return PHI_MEMORY_HYBRID;
	if (!may_count || !count_cache_accesses(&accesses))
		return addressable ? PHI_MEMORY_FLAT : PHI_MEMORY_CACHE;
	if (!accesses)
		return PHI_MEMORY_FLAT;
	return addressable ? PHI_MEMORY_HYBRID : PHI_MEMORY_CACHE;
}
