// SPDX-License-Identifier: GPL-2.0
/* phipmu report: tells the kinds of file apart, whose options differ. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "capture/report.h"
#include "common/cli.h"
#include "common/formats/results-file.h"
#include "profile/report.h"
#include "results/report.h"
#include "trace/report.h"

static bool is_option(const char *argument, const char *name)
{
	return strcspn(argument, "=") == strlen(name) && !strncmp(argument, name, strlen(name));
}

int report_main(int argc, char **argv)
{
	bool has_profile = false, has_results = false, wants_trace = false;

	for (int i = 1; i < argc; i++) {
		const char *argument = argv[i], *equals = strchr(argument, '=');

		if (!strcmp(argument, "--help") || !strcmp(argument, "-h")) {
			printf("%s\n%s\n%s\n%s", profile_report_help, results_report_help,
			       capture_report_help, trace_report_help);
			return EXIT_SUCCESS;
		}
		if (is_option(argument, "--format"))
			wants_trace = is_word(equals ? equals + 1 : argv[++i] ?: "", TRACE_FORMAT);
		else if (is_option(argument, "--limit"))
			i += !equals;
		else if (is_option(argument, "--by") || is_option(argument, "--symbols") ||
			 is_option(argument, "--source"))
			has_profile = true;
		else if (profile_is_result(argument))
			has_profile = true;
		else
			has_results = has_results || is_option(argument, "--compare") ||
				      is_results_file(argument);
	}
	if (wants_trace)
		return trace_report_main(argc, argv);
	if (has_profile)
		return profile_report_main(argc, argv);
	return has_results ? results_report_main(argc, argv) : capture_report_main(argc, argv);
}
