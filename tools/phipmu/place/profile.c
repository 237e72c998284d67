// SPDX-License-Identifier: GPL-2.0
/* Runs the command, and reports its sites. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/cli.h"
#include "common/output-file.h"
#include "place.h"
#include "plan.h"
#include "watch.h"

/* With fewer, a share is uncertain by several points. */
#define FEW_SAMPLES 500

struct profile {
	struct sites sites;
	struct sampler sampler;
	struct requests requests;
	uint64_t samples, used;
};

static double all_misses(const struct profile *profile)
{
	return profile->requests.loads + profile->requests.prefetches_placed;
}

static void add_site_row(struct sheet *sheet, const struct profile *profile, const struct site *site)
{
	struct origin origin = describe_site(site);

	sheet_number(sheet, "percent", 100 * site->samples.misses / all_misses(profile), 1);
	sheet_number(sheet, "samples", site->samples.all, 0);
	sheet_number(sheet, "misses_per_KiB", site->samples.misses * 1024 / site->peak, 1);
	sheet_number(sheet, "MiB", site->peak / MIB, 1);
	sheet_number(sheet, "placed_MiB", site->placed / MIB, 1);
	sheet_number(sheet, "blocks", site->blocks, 0);
	sheet_name(sheet, "name", origin.function);
	sheet_name(sheet, "where", origin.line);
	sheet_name(sheet, "caller", origin.caller);
	sheet_end_row(sheet);
	origin_free(&origin);
}

static void note_unsampled(const struct sheet *sheet, const struct requests *requests)
{
	double all = fmax(requests->all, requests->loads + requests->stores);

	if (isnan(requests->all + requests->stores)) {
		sheet_note(sheet, "stores and prefetched streams leave no samples, and are ranked too low; the offcore events, which tell how many there are, were not counted");
		return;
	}
	sheet_note(sheet, "of all requests that miss L2, about %.0f%% are sampled loads, and %.0f%% prefetches that were given to the sites with streams",
		   100 * requests->loads / all, 100 * requests->prefetches_placed / all);
	sheet_note(sheet, "not in the ranking: %.0f%% stores, and %.0f%% other prefetches and requests",
		   100 * requests->stores / all,
		   100 * fmax(0, all - requests->loads - requests->stores - requests->prefetches_placed) / all);
}

static void print_report(struct settings *settings, const struct profile *profile)
{
	const struct sites *sites = &profile->sites;
	struct sheet *sheet = &settings->sheet;
	double served = 0;

	for_each_site(site, sites) {
		add_site_row(sheet, profile, site);
		served += site->samples.misses * site->placed / site->peak;
	}
	sheet_finish(sheet);
	sheet_note(sheet, "the plan takes %.1f of %.1f MiB, for an estimated %.1f%% of the reads that miss L2",
		   profile->used / MIB, settings->budget / MIB, 100 * served / all_misses(profile));
	sheet_note(sheet, "no site explains %.1f%% of the %" PRIu64 " samples: stacks, files, and blocks under %d KiB",
		   100.0 * sites->unexplained.all / profile->samples, profile->samples, PHI_LEAST_BLOCK / 1024);
	note_unsampled(sheet, &profile->requests);
	if (profile->samples < FEW_SAMPLES)
		sheet_note(sheet, "that is few samples; run longer, or with a smaller -c");
	if (profile->sampler.lost)
		sheet_note(sheet, "%" PRIu64 " samples were lost; give a larger -c", profile->sampler.lost);
	if (sites->had_too_many)
		sheet_note(sheet, "only the first %d sites were followed", MAX_SITES);
}

int make_plan(struct settings *settings)
{
	char *socket = text_printf("%s/socket", settings->scratch);
	static struct output_file output;
	static struct profile profile;
	struct child child;

	output_prepare(&output, checked(phi_expand_pattern(settings->plan)));
	watch_listen(socket);
	setenv(PHI_PLACE_SOCKET, socket, true);
	free(socket);
	child_prepare(&child, settings->command, settings->sheet.format != SHEET_TEXT);
	sampler_open(&profile.sampler, child.pid, settings->period);
	if (!watch_command(&child, &profile.sampler, &profile.sites))
		die("%s " NOT_LOADED, *settings->command);

	profile.requests = sampler_totals(&profile.sampler);
	profile.samples = sites_weigh(&profile.sites, &profile.requests);
	if (!profile.samples) {
		notice("no plan: the command made %" PRIu64 " large allocations, but no miss was sampled; run longer, or with a smaller -c",
		       profile.sites.blocks);
		return child.status ?: EXIT_FAILURE;
	}
	profile.used = sites_choose(&profile.sites, settings->budget);
	plan_write(&profile.sites, settings->budget, output_begin(&output));
	output_commit(&output);
	output_close(&output);
	print_report(settings, &profile);
	return child.status;
}
