// SPDX-License-Identifier: GPL-2.0
/* The map as text, CSV and JSON. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/cli.h"
#include "map.h"

#define CELL_WIDTH	12
#define WARM_LOAD	1.2
/* Where the quadrants meet. */
#define LOWER_ROW	5
#define RIGHT_COLUMN	3

enum line { LINE_NAME, LINE_CPUS, LINE_LOAD, LINES };

char *cpus_label(const struct map *map, const struct tile *tile)
{
	if (!*tile->cpus)
		return text_printf("%s", map->has_cpus ? "absent" : "");
	return text_printf("cpu %.*s", (int)strcspn(tile->cpus, ","), tile->cpus);
}

static char *cell_text(const struct map *map, int stop, enum line line)
{
	const struct tile *tile = stop < 0 ? NULL : &map->tiles[stop];

	if (line == LINE_NAME)
		return tile ? text_printf("CHA %d", stop) : text_printf("%s", stop_name(stop));
	if (tile && line == LINE_CPUS)
		return cpus_label(map, tile);
	if (tile && !isnan(tile->load))
		return text_printf("%.2f%s", tile->load, is_hot(tile) ? " HOT" : "");
	return text_printf("%s", tile ? "-" : "");
}

/* White on red, or black on yellow. */
static const char *colour_of(const struct map *map, int stop)
{
	if (stop < 0 || !(map->tiles[stop].load >= WARM_LOAD) || !isatty(STDOUT_FILENO) ||
	    getenv("NO_COLOR"))
		return "";
	return is_hot(&map->tiles[stop]) ? "\033[37;41m" : "\033[30;43m";
}

static void print_line(const struct map *map, int row, enum line line)
{
	for (int column = 0; column < PHI_MESH_COLUMNS; column++) {
		int stop = phi_mesh[row][column];
		const char *colour = colour_of(map, stop);
		char *text = cell_text(map, stop, line);

		printf("%c%s %-*s%s", column == RIGHT_COLUMN ? '#' : '|', colour, CELL_WIDTH - 1, text,
		       *colour ? "\033[m" : "");
		free(text);
	}
	puts("|");
}

static void print_rule(int row)
{
	for (int i = 0; i <= PHI_MESH_COLUMNS * (CELL_WIDTH + 1); i++)
		putchar(row == LOWER_ROW ? '#' : i % (CELL_WIDTH + 1) ? '-' : '+');
	putchar('\n');
}

static void print_grid(const struct map *map)
{
	for (int row = 0; row < PHI_MESH_ROWS; row++) {
		bool has_tiles = phi_mesh[row][0] != PHI_STOP_EDC;

		print_rule(row);
		print_line(map, row, LINE_NAME);
		if (has_tiles && map->has_cpus)
			print_line(map, row, LINE_CPUS);
		if (has_tiles && map->event)
			print_line(map, row, LINE_LOAD);
	}
	print_rule(PHI_MESH_ROWS);
	putchar('\n');
}

static void add_stop(const struct map *map, struct sheet *sheet, int row, int column)
{
	static const struct tile none = { .rate = NAN, .share = NAN, .load = NAN };
	int stop = phi_mesh[row][column];
	const struct tile *tile = stop < 0 ? &none : &map->tiles[stop];
	bool is_text = sheet->format == SHEET_TEXT, is_known = map->has_cpus && stop >= 0;

	if (!is_text)
		sheet_name(sheet, "stop", stop_name(stop));
	sheet_number(sheet, "cha", stop < 0 ? NAN : stop, 0);
	sheet_number(sheet, "row", row, 0);
	sheet_number(sheet, "column", column, 0);
	sheet_number(sheet, "quadrant", stop < 0 ? NAN : phi_quadrant_of(stop), 0);
	if (!is_text)
		sheet_number(sheet, "absent", is_known ? !*tile->cpus : NAN, 0);
	if (!is_text || map->has_cpus) {
		sheet_number(sheet, "node", *tile->cpus ? tile->node : NAN, 0);
		sheet_name(sheet, "cpus", *tile->cpus ? tile->cpus : NULL);
	}
	if (!is_text || map->event) {
		sheet_number(sheet, "per_second", tile->rate, 1);
		sheet_number(sheet, "share", tile->share, 4);
		sheet_number(sheet, "load", tile->load, 2);
	}
	if (!is_text)
		sheet_number(sheet, "hot", isnan(tile->load) ? NAN : is_hot(tile), 0);
	sheet_end_row(sheet);
}

static void add_stops(const struct map *map, struct sheet *sheet, int stop)
{
	for (int row = 0; row < PHI_MESH_ROWS; row++) {
		for (int column = 0; column < PHI_MESH_COLUMNS; column++) {
			if (phi_mesh[row][column] == stop)
				add_stop(map, sheet, row, column);
		}
	}
}

void map_print(const struct map *map, enum sheet_format format)
{
	struct sheet sheet = { .format = format };

	if (format == SHEET_TEXT)
		print_grid(map);
	for (int cha = 0; cha < PHI_TILES; cha++)
		add_stops(map, &sheet, cha);
	if (format != SHEET_TEXT) {
		add_stops(map, &sheet, PHI_STOP_EDC);
		add_stops(map, &sheet, PHI_STOP_IMC);
	}
	sheet_finish(&sheet);
	if (map->event && format == SHEET_TEXT)
		sheet_note(&sheet, "load: the share of %s, over %s; from %.1f on it is hot", map->event,
			   map->has_clusters ? "an equal share" : "what the address hash alone would give",
			   HOT_LOAD);
	if (map->has_cpus)
		sheet_note(&sheet, CPU_MAP_CAVEAT);
	else
		sheet_note(&sheet, "the CPUs are not shown, since another machine was measured");
}
