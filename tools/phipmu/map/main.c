// SPDX-License-Identifier: GPL-2.0
/* phipmu map: Knights Landing's mesh, with its CPUs and the load on its CHAs. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/machine.h"
#include "map.h"

static const char help[] =
	"usage: phipmu map [--format text|csv|json|svg] [-e EVENT] [FILE]\n"
	"Draws the 38 CHAs on the mesh, with the CPUs of each tile and the memory controllers.\n"
	"With a capture, or a result of 'phipmu stat -g cha' as JSON or CSV, it adds their load.\n"
	"\n"
	"  -f, --format FORMAT  svg is drawn by gnuplot\n"
	"  -e, --event EVENT    which of FILE's events; the default is its first in the CHAs\n"
	"\n"
	"Examples:\n"
	"  phipmu map\n"
	"  phipmu map --format svg cha.json >mesh.svg\n";

static void find_cpus(struct map *map)
{
	int cpus[PHI_MAX_CPUS], tiles[PHI_MAX_CPUS], count = machine_online_cpus(cpus);
	int first_node = machine_node_of(cpus[0]);

	for (int i = 0; i < count; i++) {
		int core = phi_core_of(cpus[i]);

		if (core < 0 || core >= PHI_TILES * PHI_CORES_PER_TILE)
			die("the kernel gives CPU %d no core of Knights Landing's", cpus[i]);
		tiles[i] = core / PHI_CORES_PER_TILE;
	}
	for (int first = 0, last; first < count; first = last + 1) {
		struct tile *tile = &map->tiles[tiles[first]];

		for (last = first; last + 1 < count && tiles[last + 1] == tiles[first] &&
				   cpus[last + 1] == cpus[last] + 1;)
			last++;
		phi_append(tile->cpus, sizeof(tile->cpus), "%s%d", *tile->cpus ? "," : "", cpus[first]);
		if (last > first)
			phi_append(tile->cpus, sizeof(tile->cpus), "-%d", cpus[last]);
		tile->node = machine_node_of(cpus[first]);
		map->has_clusters |= tile->node != first_node;
	}
	map->has_cpus = true;
}

/* "offline" also lists the CPUs that the firmware merely has room for. */
static void warn_of_offline_cpus(void)
{
	int cpus[PHI_MAX_CPUS], online = machine_online_cpus(cpus);
	char present[4096];

	phi_read_file(present, sizeof(present), "/sys/devices/system/cpu/present");
	if (phi_parse_cpu_list(present, cpus) > online)
		notice("warning: some CPUs are offline, and a tile that has no others is shown as absent");
}

int map_main(int argc, char **argv)
{
	static const struct option options[] = {
		{ "format", required_argument, NULL, 'f' },
		{ "event", required_argument, NULL, 'e' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	enum sheet_format format = SHEET_TEXT;
	const char *event = NULL;
	static struct map map;
	int option;

	while ((option = next_option(argc, argv, "f:e:h", options, help)) != -1) {
		if (option == 'f')
			format = parse_sheet_format(optarg, true);
		else
			event = optarg;
	}
	if (argc - optind > 1 || (event && optind == argc))
		usage_error("name one capture, or one result of stat");
	for (int cha = 0; cha < PHI_TILES; cha++)
		map.tiles[cha].rate = NAN;
	if (optind < argc)
		map_load_rates(&map, argv[optind], event);

	/* Each machine has its own absent tiles. The first release's results name no host. */
	if (machine_processor()->chip == PHI_KNL &&
	    (!map.host || !*map.host || !strcmp(map.host, phi_host()))) {
		find_cpus(&map);
		warn_of_offline_cpus();
	} else if (!map.event) {
		die("only Knights Landing and Knights Mill have a mesh; elsewhere, name a file from one");
	}
	map_weigh(&map);
	if (format == SHEET_SVG)
		map_draw(&map);
	else
		map_print(&map, format);
	return EXIT_SUCCESS;
}
