// SPDX-License-Identifier: GPL-2.0
/* From samples to misses, and from those to what goes into MCDRAM. */
#include <math.h>
#include <stdlib.h>

#include "sites.h"

#define EDGE_SHARE	((double)EDGE_BYTES / PHI_PAGE_BYTES)
#define LINES_PER_PAGE	(PHI_PAGE_BYTES / PHI_LINE_BYTES)
#define DEVIATIONS	3

/* The samples at the start of a page that chance does not explain: each began a stream. */
static double stream_starts(const struct samples *samples)
{
	double excess = samples->at_edge - EDGE_SHARE * samples->all;

	if (excess <= DEVIATIONS * sqrt(samples->all * EDGE_SHARE * (1 - EDGE_SHARE)))
		return 0;
	return excess / (1 - EDGE_SHARE);
}

uint64_t sites_weigh(struct sites *sites, struct requests *requests)
{
	double starts = stream_starts(&sites->unexplained), per_sample, per_start;
	uint64_t count = sites->unexplained.all;

	for_each_site(site, sites) {
		count += site->samples.all;
		starts += stream_starts(&site->samples);
	}
	per_sample = requests->loads / count;
	/* fmax() makes 0 of what was not counted. A stream brings no more than the rest of its page. */
	requests->prefetches_placed = fmin(fmax(0, requests->all - requests->stores - requests->loads),
					   starts * per_sample * (LINES_PER_PAGE - 1));
	per_start = starts ? requests->prefetches_placed / starts : 0;
	for (size_t i = 0; i <= sites->size; i++) {
		struct samples *samples = i < sites->size ? &sites->at[i]->samples : &sites->unexplained;

		samples->misses = samples->all * per_sample + stream_starts(samples) * per_start;
	}
	return count;
}

/* Among those without a miss, the small ones cost the least. */
static int densest_first(const void *first, const void *second)
{
	const struct site *a = *(void *const *)first, *b = *(void *const *)second;
	double left = a->samples.misses * b->peak, right = b->samples.misses * a->peak;

	return (left < right) - (left > right) ?: (a->peak > b->peak) - (a->peak < b->peak) ?:
	       (a->key > b->key) - (a->key < b->key);
}

static uint64_t least(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

/* A site may get part of its pages, so taking the densest first leaves no gap. */
uint64_t sites_choose(struct sites *sites, uint64_t budget)
{
	uint64_t used[EPOCHS] = { 0 }, most = 0;

	if (sites->size)
		qsort(sites->at, sites->size, sizeof(*sites->at), densest_first);
	for_each_site(site, sites) {
		site->placed = site->peak;
		for (int i = 0; i < EPOCHS; i++) {
			if (site->peaks[i] > budget - used[i])
				site->placed = least(site->placed,
						     (budget - used[i]) / PHI_PAGE_BYTES * PHI_PAGE_BYTES);
		}
		if (site->placed < PHI_LEAST_BLOCK)
			site->placed = 0;
		for (int i = 0; i < EPOCHS; i++) {
			used[i] += least(site->peaks[i], site->placed);
			most = used[i] > most ? used[i] : most;
		}
	}
	return most;
}
