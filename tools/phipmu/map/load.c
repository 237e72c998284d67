// SPDX-License-Identifier: GPL-2.0
/* The load on each CHA. */
#include <math.h>
#include <string.h>

#include "common/cli.h"
#include "common/formats/capture-file.h"
#include "common/formats/results-file.h"
#include "map.h"

static void add_rate(struct map *map, const char *wanted, const char *box, const char *event,
		     const char *host, double rate)
{
	int cha, length = 0;

	if (sscanf(box, "uncore_cha_%2d%n", &cha, &length) != 1 || box[length] || cha < 0 ||
	    cha >= PHI_TILES || (wanted && !is_word(wanted, event)))
		return;
	if (!map->event) {
		map->event = text_printf("%s", event);
		map->host = text_printf("%s", host);
	}
	if (!strcmp(event, map->event) && !strcmp(host, map->host))
		map->tiles[cha].rate = rate;
}

static void load_capture(struct map *map, const char *path, const char *wanted)
{
	struct capture capture;

	capture_open(&capture, path);
	for_each_stream(stream, &capture) {
		double counts[PHI_CAPTURE_MAX_EVENTS] = { 0 }, seconds = 0;
		struct interval interval;
		struct reader reader;

		for (reader_start(&reader, &capture, stream); reader_next(&reader, &interval);) {
			seconds += interval.length_ns / NSEC_PER_SEC;
			for (size_t i = 0; i < stream->nr_columns; i++)
				counts[i] += interval.counts[i];
		}
		for (size_t i = 0; i < stream->nr_columns; i++) {
			const struct column *column = &stream->columns[i];

			add_rate(map, wanted, column->pmu, *column->name ? column->name : column->event,
				 capture.host, counts[i] / seconds);
		}
	}
	capture_close(&capture);
}

static void load_results(struct map *map, const char *path, const char *wanted)
{
	struct results results;

	results_load(&results, path);
	for_each_figure(figure, &results) {
		if (figure->quantity->adds_up)
			add_rate(map, wanted, figure->name.box, figure->name.metric, figure->host,
				 figure->value / figure->seconds);
	}
	results_free(&results);
}

void map_load_rates(struct map *map, const char *path, const char *event)
{
	(is_capture(path) ? load_capture : load_results)(map, path, event);
	if (!map->event)
		die("%s has no count%s%s in the CHAs; 'phipmu stat -g cha -f json' makes one", path,
		    event ? " of " : "", event ?: "");
}

/* The hash is not known under sub-NUMA clustering. */
static double even_share(const struct map *map, int cha)
{
	return map->has_clusters ? 1.0 / PHI_TILES : phi_cha_even_share(cha);
}

void map_weigh(struct map *map)
{
	double total = 0, shares = 0;

	for (int cha = 0; cha < PHI_TILES; cha++) {
		if (isnan(map->tiles[cha].rate))
			continue;
		total += map->tiles[cha].rate;
		shares += even_share(map, cha);
	}
	for (int cha = 0; cha < PHI_TILES; cha++) {
		struct tile *tile = &map->tiles[cha];

		tile->share = tile->rate / total;
		tile->load = tile->share * shares / even_share(map, cha);
	}
}
