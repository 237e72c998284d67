// SPDX-License-Identifier: GPL-2.0
/* phipmu report: tells a profile from a capture, whose options differ. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "capture/report.h"
#include "common/cli.h"
#include "profile/report.h"

static bool is_option(const char *argument, const char *name)
{
	return strcspn(argument, "=") == strlen(name) && !strncmp(argument, name, strlen(name));
}

int report_main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		const char *argument = argv[i];

		if (!strcmp(argument, "--help") || !strcmp(argument, "-h")) {
			printf("%s\n%s", profile_report_help, capture_report_help);
			return EXIT_SUCCESS;
		}
		if (!strcmp(argument, "--format"))
			i++;
		else if (is_option(argument, "--by") || is_option(argument, "--symbols") ||
			 is_option(argument, "--source") || profile_is_result(argument))
			return profile_report_main(argc, argv);
	}
	return capture_report_main(argc, argv);
}
