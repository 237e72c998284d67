// SPDX-License-Identifier: GPL-2.0
#include <search.h>

#include "common/cli.h"
#include "sites.h"

/* A site begins with its key. */
static int compare_keys(const void *first, const void *second)
{
	const uint64_t *a = first, *b = second;

	return (*a > *b) - (*a < *b);
}

struct site *site_for(struct sites *sites, uint64_t key, const struct phi_stack *stack)
{
	struct site **found = tfind(&key, &sites->index, compare_keys), *site;

	if (found)
		return *found;
	sites->had_too_many |= sites->size == MAX_SITES;
	if (sites->had_too_many)
		return NULL;
	site = *APPEND(sites->at, sites->size) = allocate(1, sizeof(*site));
	site->key = key;
	site->stack = *stack;
	checked(tsearch(site, &sites->index, compare_keys));
	return site;
}

static void catch_up(struct site *site, int epoch)
{
	while (site->epoch < epoch)
		site->peaks[++site->epoch] = site->live;
}

static void join_epochs_in_pairs(struct sites *sites)
{
	for_each_site(site, sites) {
		catch_up(site, EPOCHS - 1);
		for (int i = 0; i < EPOCHS; i++) {
			const uint64_t *pair = &site->peaks[2 * i % EPOCHS];

			site->peaks[i] = i >= EPOCHS / 2 ? 0 : pair[0] > pair[1] ? pair[0] : pair[1];
		}
		site->epoch = EPOCHS / 2 - 1;
	}
	sites->epoch_shift++;
}

/* Time is counted in changes, since only their order matters. */
void site_resize(struct sites *sites, struct site *site, int64_t bytes)
{
	if (sites->changes >> sites->epoch_shift == EPOCHS)
		join_epochs_in_pairs(sites);
	catch_up(site, sites->changes++ >> sites->epoch_shift);
	site->live += bytes;
	if (site->live > site->peaks[site->epoch])
		site->peaks[site->epoch] = site->live;
	if (site->live > site->peak)
		site->peak = site->live;
}

void count_sample(struct samples *samples, uint64_t address)
{
	samples->all++;
	samples->at_edge += address % PHI_PAGE_BYTES < EDGE_BYTES;
}
