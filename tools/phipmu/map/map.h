/* SPDX-License-Identifier: GPL-2.0 */
/* What is known of each tile of the mesh. */
#ifndef PHIPMU_MAP_MAP_H
#define PHIPMU_MAP_MAP_H

#include "common/sheet.h"
#include "topology/topology.h"

/* A load from here on is a hot spot. The hash alone makes 1.21 between two CHAs. */
#define HOT_LOAD	1.5
#define CPU_MAP_CAVEAT	"which CHA a CPU has is derived from its APIC ID, and has not been seen on silicon"

struct tile {
	char cpus[128];			/* a list; empty if the tile is absent */
	int node;
	double rate;			/* of the event, a second. NAN if it was not counted */
	double share;			/* of all CHAs that counted */
	double load;			/* 1 for the share that evenly spread addresses give it */
};

struct map {
	struct tile tiles[PHI_TILES];
	bool has_cpus;			/* they are known only on the machine that was measured */
	bool has_clusters;
	char *event, *host;		/* NULL without a file */
};

/* From a capture, or the results of stat. @event may be NULL for the first. */
void map_load_rates(struct map *map, const char *path, const char *event);
void map_weigh(struct map *map);

static inline bool is_hot(const struct tile *tile)
{
	return tile->load >= HOT_LOAD;
}

static inline const char *stop_name(int stop)
{
	return stop >= 0 ? "CHA" : stop == PHI_STOP_EDC ? "EDC" : stop == PHI_STOP_IMC ? "iMC" : "";
}

/* A tile's first CPUs, or that it is absent. To be freed. */
char *cpus_label(const struct map *map, const struct tile *tile);

void map_print(const struct map *map, enum sheet_format format);
void map_draw(const struct map *map);

#endif
