// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "print.h"
#include "report.h"

const char capture_report_help[] =
	"usage: phipmu report [--format text|csv|json|svg] FILE\n"
	"Shows what 'phipmu capture' recorded.\n\n"
	"  --format text  the period achieved, its jitter, every gap, and percentiles per box\n"
	"  --format csv   a row for each box in each interval\n"
	"  --format json  both\n"
	"  --format svg   a heat map of box against time, drawn by gnuplot\n";

static const struct option options[] = {
	{ "format", required_argument, NULL, 'f' },
	{ "help", no_argument, NULL, 'h' },
	{ 0 }
};

/* The last is only for the message, since report_main() has dealt with it. */
static const char *const formats[] = { "text", "csv", "json", "svg", "perfetto", NULL };

static void (*const printers[])(const struct capture *, const struct summary *) = {
	capture_print_text, capture_print_csv, capture_print_json, capture_print_heat_map,
};

int capture_report_main(int argc, char **argv)
{
	struct summary *summaries;
	struct capture capture;
	int format = 0;

	while (next_option(argc, argv, "h", options, capture_report_help) != -1)
		format = parse_choice("--format", optarg, formats);
	if (argc - optind != 1)
		usage_error("name one capture or profile");

	capture_open(&capture, argv[optind]);
	summaries = allocate(capture.nr_streams, sizeof(*summaries));
	for_each_stream(stream, &capture) {
		summarise(&capture, stream, &summaries[stream - capture.streams]);
		/* CSV and the picture have no place to say so. */
		if (strncmp(stream->ended, ENDED_COMPLETE, strlen(ENDED_COMPLETE)))
			notice("the capture ended early on CPU %d: %s", stream->cpu, stream->ended);
	}
	printers[format](&capture, summaries);
	free(summaries);
	capture_close(&capture);
	return EXIT_SUCCESS;
}
