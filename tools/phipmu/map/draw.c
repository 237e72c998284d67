// SPDX-License-Identifier: GPL-2.0
/* The map as a picture, drawn by gnuplot. */
#include <math.h>
#include <stdlib.h>

#include "common/picture.h"
#include "map.h"

#define WIDTH_PIXELS	900
#define HEIGHT_PIXELS	820
#define HALF_SIDE	0.45
#define HOTTEST_LOAD	2.5

static void put_stop(const struct map *map, int row, int column, FILE *script)
{
	int stop = phi_mesh[row][column];
	const struct tile *tile = stop < 0 ? NULL : &map->tiles[stop];
	bool is_absent = tile && map->has_cpus && !*tile->cpus;

	/* gnuplot has no palette yet when it draws an object, so a load is plotted. */
	if (!tile || isnan(tile->load))
		fprintf(script, "set object rectangle from %g,%g to %g,%g back fillcolor '%s'\n",
			column - HALF_SIDE, row - HALF_SIDE, column + HALF_SIDE, row + HALF_SIDE,
			!tile ? "#c7e9c0" : is_absent ? "#d9d9d9" : "#ffffff");
	else
		fprintf(script, "print %d, %d, %e\n", column, row, fmin(tile->load, HOTTEST_LOAD));
	fprintf(script, "set label \"%s", stop_name(stop));
	if (tile) {
		char *cpus = cpus_label(map, tile);

		fprintf(script, " %d\\n%s", stop, cpus);
		if (!isnan(tile->load))
			fprintf(script, "\\n%.2f%s", tile->load, is_hot(tile) ? " HOT" : "");
		free(cpus);
	}
	fprintf(script, "\" at %d,%g center front\n", column, tile ? row - HALF_SIDE / 2 : row);
}

void map_draw(const struct map *map)
{
	FILE *script = gnuplot_begin(WIDTH_PIXELS, HEIGHT_PIXELS);

	fputs("set title \"", script);
	gnuplot_text(script, map->event ?: "The mesh", false);
	fprintf(script, "\\n%s\"\n", map->has_cpus ? CPU_MAP_CAVEAT : "");
	fprintf(script, "set xrange [-0.5:%d-0.5]\nset yrange [%d-0.5:-0.5]\nset cbrange [0:%g]\n",
		PHI_MESH_COLUMNS, PHI_MESH_ROWS, HOTTEST_LOAD);
	fprintf(script, "set palette defined (0 '#9ecae1', 1 '#ffffff', %g '#fdae6b', %g '#ef3b2c')\n",
		HOT_LOAD, HOTTEST_LOAD);
	fputs("unset border\nunset xtics\nunset ytics\nset print $loads\n"
	      "set style rectangle fillstyle solid border -1\nset style fill solid border -1\n"
	      "set cblabel 'load: 1 is the share that evenly spread addresses give'\n"
	      "set xlabel 'quadrants: 0 top left, 1 top right, 2 bottom left, 3 bottom right'\n"
	      "set arrow from 2.5,graph 0 to 2.5,graph 1 nohead linewidth 2\n"
	      "set arrow from graph 0,first 4.5 to graph 1,first 4.5 nohead linewidth 2\n", script);
	for (int row = 0; row < PHI_MESH_ROWS; row++) {
		for (int column = 0; column < PHI_MESH_COLUMNS; column++) {
			if (phi_mesh[row][column] != PHI_STOP_OTHER)
				put_stop(map, row, column, script);
		}
	}
	if (map->event)
		fprintf(script, "print -1, -1, 1\nplot $loads using 1:2:(%g):(%g):3 with boxxyerror palette notitle\n",
			HALF_SIDE, HALF_SIDE);
	else
		fputs("plot -1 notitle\n", script);
	gnuplot_draw(script, stdout);
}
