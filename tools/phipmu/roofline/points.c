// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <string.h>

#include "common/cli.h"
#include "common/formats/results-file.h"
#include "common/words.h"
#include "roofline.h"

/* Less of a region's traffic than this would only put a point far off to the right. */
#define LEAST_SHARE	0.01
#define MAX_POINTS	200

/* For each memory, the first pair that a file has is taken. */
static const struct traffic {
	enum roof_kind memory;
	const char *read, *write;
} traffics[] = {
	{ ROOF_DDR, "ddr_read", "ddr_write" },
	{ ROOF_DDR, "own_ddr_read", "own_ddr_write" },
	{ ROOF_MCDRAM, "mcdram_read", "mcdram_write" },
	{ ROOF_MCDRAM, "mcdram_raw_read", "mcdram_raw_write" },
	{ ROOF_MCDRAM, "own_mcdram_read", "own_mcdram_write" },
	{ ROOF_MEMORY, "memory_read", "memory_write" },
};

static double rate_beside(const struct results *results, const struct figure *flops, const char *metric)
{
	for_each_figure(figure, results) {
		if (figure->rank == flops->rank && !strcmp(figure->name.metric, metric) &&
		    !strcmp(figure->name.region, flops->name.region) && !strcmp(figure->name.box, TOTAL_BOX))
			return figure->value / figure->seconds / 1e9;
	}
	return NAN;
}

static void add_points(struct roofline *roofline, const struct results *results,
		       const struct figure *flops, const char *name)
{
	double bytes[ROOFS] = { NAN, NAN, NAN, NAN }, total = 0;

	for (const struct traffic *pair = traffics; pair < traffics + ARRAY_SIZE(traffics); pair++) {
		double rate = rate_beside(results, flops, pair->read) + rate_beside(results, flops, pair->write);

		if (!isnan(bytes[pair->memory]) || isnan(rate))
			continue;
		bytes[pair->memory] = rate;
		total += rate;
		roofline->has_own_traffic |= !strncmp(pair->read, "own_", strlen("own_"));
	}
	if (!(flops->value > 0) || !total) {
		notice("%s is left out: no %s was counted in it", name,
		       flops->value > 0 ? "memory traffic" : "floating-point operation");
		return;
	}
	for (enum roof_kind memory = ROOF_DDR; memory < ROOFS; memory++) {
		if (bytes[memory] >= LEAST_SHARE * total)
			*APPEND(roofline->points, roofline->size) = (struct point) {
				name, memory, flops->value / flops->seconds / 1e9, bytes[memory],
			};
	}
}

void points_load(struct roofline *roofline, const char *path, const char *name)
{
	const char *wanted = roofline->is_single ? "single_flops" : "double_flops";
	static struct results results;

	results_load(&results, path);
	for_each_figure(figure, &results) {
		bool is_card = !strcmp(figure->name.metric, "vector_flops");

		if ((!is_card && strcmp(figure->name.metric, wanted)) || strcmp(figure->name.box, TOTAL_BOX))
			continue;
		if (roofline->size >= MAX_POINTS) {
			notice("a picture takes %d points; the later regions are left out", MAX_POINTS);
			break;
		}
		roofline->chip = is_card ? PHI_KNC : PHI_KNL;
		add_points(roofline, &results, figure, *figure->name.region ? figure->name.region : name);
	}
	if (!roofline->size)
		die("there is nothing to draw; that takes the groups flops and mem, or flops and traffic");
}

const char *points_caveat(const struct roofline *roofline)
{
	if (roofline->has_own_traffic)
		return "operations are upper bounds; without a privilege, bytes lack the write-backs";
	return "operations are upper bounds, so a point may truly lie lower and further left";
}
