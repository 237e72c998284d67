// SPDX-License-Identifier: GPL-2.0
/* phipmu roofline: a run, or its regions, under the roofs of memory and arithmetic. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/child.h"
#include "common/machine.h"
#include "common/output-file.h"
#include "common/picture.h"
#include "common/sheet.h"
#include "common/temporary.h"
#include "roofline.h"

#define TRIAL_PIXELS 100

static const char help[] =
	"usage: phipmu roofline -o FILE.svg [OPTION...] -- COMMAND [ARGUMENT...]\n"
	"Draws COMMAND under the roofs of DDR, MCDRAM and arithmetic, and prints the figures.\n"
	"\n"
	"  -o, --output FILE   the picture, which gnuplot draws\n"
	"  --regions           a point for each of the program's regions\n"
	"  --single            the program computes in single precision\n"
	"  --roof NAME=RATE    your own compute, ddr, mcdram or (on a card) memory roof,\n"
	"                      in GFLOP/s or GB/s\n"
	"  --from FILE         instead of COMMAND, what stat or regions wrote for the\n"
	"                      groups flops and mem\n"
	"\n"
	"Examples:\n"
	"  phipmu roofline -o app.svg -- ./app\n"
	"  phipmu roofline -o app.svg --regions --roof ddr=82 -- ./app\n";

struct settings {
	const char *path, *from;
	bool by_region;
	char **command;
};

static void parse_arguments(int argc, char **argv, struct settings *settings, struct roofline *roofline)
{
	static const struct option options[] = {
		{ "output", required_argument, NULL, 'o' },
		{ "regions", no_argument, NULL, 'r' },
		{ "single", no_argument, NULL, 's' },
		{ "roof", required_argument, NULL, 'R' },
		{ "from", required_argument, NULL, 'F' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	int option;

	while ((option = next_option(argc, argv, "+o:h", options, help)) != -1) {
		if (option == 'o')
			settings->path = optarg;
		else if (option == 'r')
			settings->by_region = true;
		else if (option == 's')
			roofline->is_single = true;
		else if (option == 'R')
			roofs_take(roofline, optarg);
		else
			settings->from = optarg;
	}
	settings->command = optind < argc ? argv + optind : NULL;
	if (!settings->path)
		usage_error("name the picture with -o");
	if (!settings->command == !settings->from)
		usage_error("give either a command, after --, or --from FILE");
}

/* Without a privilege, the offcore events tell what the program itself asks of memory. */
static const char *choose_groups(enum phi_chip chip)
{
	struct phi_box boxes[PHI_MAX_BOXES];
	struct phi_event event;
	struct phi_attr attr;

	if (chip == PHI_KNC)
		return "flops,mem";
	if (phi_event_parse(chip, "uncore_imc/event=0/", &event) || !phi_event_boxes(&event, boxes))
		return "flops,traffic";
	phi_attr_init(&attr, &event);
	attr.type = boxes->type;
	return phi_perf_try(&attr, boxes->cpu) ? "flops,traffic" : "flops,mem";
}

/* Returns the command's status. */
static int measure(const struct settings *settings, enum phi_chip chip, const char *path)
{
	struct words command = { 0 };
	struct child child;
	int status;

	if (settings->by_region) {
		setenv("PHIPMU_GROUP", choose_groups(chip), true);
		setenv("PHIPMU_OUTPUT", path, true);
		setenv("PHIPMU_FORMAT", "json", true);
	} else {
		words_add(&command, "/proc/self/exe", "stat", "-g", choose_groups(chip), "-f", "json",
			  "-o", path, "--");
	}
	words_extend(&command, (const char *const *)settings->command);
	hold_signals();
	child_prepare(&child, (char **)command.word, false);
	child_release(&child);
	status = child_finish(&child);
	free(command.word);
	return status;
}

static void print_points(const struct roofline *roofline)
{
	struct sheet sheet = { 0 };

	for_each_point(point, roofline) {
		double intensity = point->flops / point->bytes, peak = roofline->roofs[ROOF_COMPUTE].rate;
		double slope = intensity * roofline->roofs[point->memory].rate;

		sheet_name(&sheet, "name", point->name);
		sheet_number(&sheet, "GFLOP/s", point->flops, 3);
		sheet_name(&sheet, "memory", roof_names[point->memory]);
		sheet_number(&sheet, "GB/s", point->bytes, 3);
		sheet_number(&sheet, "flop/byte", intensity, 3);
		sheet_name(&sheet, "roof", roof_names[slope < peak ? point->memory : ROOF_COMPUTE]);
		sheet_number(&sheet, "percent", 100 * point->flops / fmin(slope, peak), 1);
		sheet_end_row(&sheet);
	}
	sheet_finish(&sheet);
	for (enum roof_kind kind = 0; kind < ROOFS; kind++) {
		if (roofline->roofs[kind].rate)
			sheet_note(&sheet, "%s roof: %.6g %s, %s", roof_names[kind],
				   roofline->roofs[kind].rate, roof_unit(kind), roofline->roofs[kind].origin);
	}
	sheet_note(&sheet, "%s", points_caveat(roofline));
}

/* What could fail after a long run is tried before it. */
static int run_command(struct settings *settings, struct roofline *roofline)
{
	FILE *script = gnuplot_begin(TRIAL_PIXELS, TRIAL_PIXELS);
	char *pattern;
	int status;

	roofline->chip = machine_processor()->chip;
	if (roofline->chip == PHI_OTHER)
		die("this is no Xeon Phi; --from draws what was measured on one");
	roofs_complete(roofline);
	gnuplot_draw(script, stderr);

	pattern = text_printf("%s/%%r.json", temporary_directory(SCRATCH_PREFIX));
	settings->from = checked(phi_expand_pattern(pattern));
	status = measure(settings, roofline->chip, pattern);
	free(pattern);
	if (access(settings->from, R_OK)) {
		if (settings->by_region)
			notice("%s reported no regions; it needs those of libphipmu, or LIKWID's markers",
			       *settings->command);
		exit(status ?: EXIT_FAILURE);
	}
	return status;
}

int roofline_main(int argc, char **argv)
{
	static struct roofline roofline;
	static struct output_file output;
	static struct settings settings;
	int status = EXIT_SUCCESS;

	parse_arguments(argc, argv, &settings, &roofline);
	output_prepare(&output, checked(phi_expand_pattern(settings.path)));
	if (settings.command)
		status = run_command(&settings, &roofline);
	points_load(&roofline, settings.from,
		    phi_file_name(settings.command ? *settings.command : settings.from));
	roofs_complete(&roofline);
	roofline_draw(&roofline, output_begin(&output));
	output_commit(&output);
	output_close(&output);
	if (!output.is_stdout)
		print_points(&roofline);
	return status;
}
