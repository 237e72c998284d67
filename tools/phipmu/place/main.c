// SPDX-License-Identifier: GPL-2.0
/* phipmu place: which of a program's arrays belong in MCDRAM. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/child.h"
#include "common/cli.h"
#include "common/machine.h"
#include "common/temporary.h"
#include "place.h"
#include "plan.h"

/* A prime, so that it does not beat with a loop. */
#define DEFAULT_PERIOD	4999
#define LEAST_PERIOD	7
#define DEFAULT_ROWS	20

static const char help[] =
	"usage: phipmu place [--budget SIZE] [OPTION...] -o PLAN -- COMMAND [ARGUMENT...]\n"
	"       phipmu place [--budget SIZE] --apply PLAN -- COMMAND [ARGUMENT...]\n"
	"Ranks COMMAND's allocation sites by their L2 misses for each byte, and writes a plan.\n"
	"With --apply, runs it with the plan's sites in MCDRAM. Neither needs root.\n"
	"\n"
	"  -o, --output PLAN    a text file, which you may edit\n"
	"  --apply PLAN\n"
	"  --budget SIZE        such as 4G; the default is the free MCDRAM, or the plan's\n"
	"  -c, --count N        misses for each sample; the default is 4999\n"
	"  -f, --format FORMAT  of the report: text, csv or json\n"
	"  --limit ROWS         the default is 20 for text\n"
	"\n"
	"Examples:\n"
	"  phipmu place -o app.plan -- ./app\n"
	"  phipmu place --apply app.plan -- ./app\n";

/* Returns whether a plan is to be applied. */
static bool parse_arguments(int argc, char **argv, struct settings *settings)
{
	static const struct option options[] = {
		{ "output", required_argument, NULL, 'o' },
		{ "apply", required_argument, NULL, 'a' },
		{ "budget", required_argument, NULL, 'b' },
		{ "count", required_argument, NULL, 'c' },
		{ "format", required_argument, NULL, 'f' },
		{ "limit", required_argument, NULL, 'l' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	const char *output = NULL, *input = NULL, *limit = NULL;
	int option;

	while ((option = next_option(argc, argv, "+o:c:f:h", options, help)) != -1) {
		switch (option) {
		case 'o':
			output = optarg;
			break;
		case 'a':
			input = optarg;
			break;
		case 'b':
			settings->has_budget = true;
			if (!parse_size(optarg, &settings->budget) || settings->budget < PHI_LEAST_BLOCK)
				usage_error("--budget cannot be '%s'; give 64K or more, such as 512M or 4G", optarg);
			break;
		case 'c':
			if (!phi_parse_number(phi_trim(optarg), &settings->period) ||
			    settings->period < LEAST_PERIOD || settings->period > INT32_MAX)
				usage_error("-c cannot be '%s'; give a number from %d to %d", optarg,
					    LEAST_PERIOD, INT32_MAX);
			break;
		case 'f':
			settings->sheet.format = parse_sheet_format(optarg, false);
			break;
		case 'l':
			limit = optarg;
			break;
		}
	}
	if (!output == !input)
		usage_error("give either -o PLAN or --apply PLAN");
	if (optind == argc)
		usage_error("name a command, after --");
	settings->plan = output ?: input;
	settings->command = argv + optind;
	settings->sheet.limit = limit ? parse_limit(limit) :
				settings->sheet.format == SHEET_TEXT ? DEFAULT_ROWS : 0;
	return input;
}

/* The kernel turns to another node while this much is still free, in each zone. */
static uint64_t reserved_kib(int node)
{
	char *path = text_printf("%s/proc/zoneinfo", phi_sysroot), line[128];
	FILE *zones = fopen(path, "re");
	unsigned long long pages;
	uint64_t sum = 0;
	int of = -1;

	while (zones && fgets(line, sizeof(line), zones)) {
		if (sscanf(line, "Node %d", &of) != 1 && of == node && sscanf(line, " low %llu", &pages) == 1)
			sum += pages * PHI_PAGE_BYTES / 1024;
	}
	if (zones)
		fclose(zones);
	free(path);
	return sum;
}

/* Returns the bytes that a program can get. */
static uint64_t find_mcdram(struct settings *settings)
{
	uint64_t total_kib = 0, free_kib = 0;

	if (machine_processor()->chip != PHI_KNL)
		die("only Knights Landing and Knights Mill have MCDRAM");
	settings->node_count = phi_nodes(settings->nodes);
	for (const struct phi_node *node = settings->nodes; node < settings->nodes + settings->node_count;
	     node++) {
		uint64_t reserved;

		if (!node->is_mcdram)
			continue;
		reserved = reserved_kib(node->number);
		total_kib += node->total_kib;
		free_kib += node->free_kib > reserved ? node->free_kib - reserved : 0;
	}
	if (!total_kib)
		die("no NUMA node is MCDRAM, so nothing can be put there. In cache mode the chip itself chooses what MCDRAM holds: set flat or hybrid mode in the firmware, and boot without numa=off");
	return free_kib * 1024;
}

/* Where it is installed, or beside us as it is built. LD_PRELOAD takes no path with a space. */
static void preload_library(const char *scratch)
{
	char *self = checked(realpath("/proc/self/exe", NULL)), *link, *list;
	int folder = phi_file_name(self) - self;
	char *installed = text_printf("%.*s../libexec/phipmu/" PHI_PLACE_LIBRARY, folder, self);
	char *built = text_printf("%.*s" PHI_PLACE_LIBRARY, folder, self);
	const char *library = access(built, R_OK) ? installed : built, *others = getenv("LD_PRELOAD");

	if (access(library, R_OK))
		die("cannot read %s: %m. It is built only where libnuma's header is installed", library);
	link = text_printf("%s/" PHI_PLACE_LIBRARY, scratch);
	if (symlink(library, link))
		die("cannot create %s: %m", link);
	list = text_printf("%s%s%s", link, others ? ":" : "", others ?: "");
	setenv("LD_PRELOAD", list, true);
	unsetenv(PHI_PLACE_SOCKET);
	free(list);
	free(link);
	free(built);
	free(installed);
	free(self);
}

int place_main(int argc, char **argv)
{
	static struct settings settings = { .period = DEFAULT_PERIOD };
	bool applies = parse_arguments(argc, argv, &settings);
	uint64_t free_bytes = find_mcdram(&settings);

	if (!settings.has_budget)
		settings.budget = free_bytes;
	if (!settings.has_budget && !applies && !phi_rank_leads_node())
		notice("warning: each rank of this node plans for all its MCDRAM; give each a share with --budget");
	settings.scratch = temporary_directory(SCRATCH_PREFIX);
	preload_library(settings.scratch);
	hold_signals();
	return applies ? apply_plan(&settings) : make_plan(&settings);
}
