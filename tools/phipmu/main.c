// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/output-file.h"

typedef int command_main(int argc, char **argv);

static command_main *find_command(const char *typed)
{
	command_main *found = NULL;

#define COMMAND(name, summary) (found = strcmp(typed, #name) ? found : name##_main)
#include "common/commands.def"
#undef COMMAND
	return found;
}

static void print_help(FILE *out)
{
	fputs("usage: phipmu COMMAND [ARGUMENT...]\n"
	      "Performance counters of Intel Xeon Phi.\n\n", out);
#define COMMAND(name, summary) fprintf(out, "  %-9s %s\n", #name, summary)
#include "common/commands.def"
#undef COMMAND
	fputs("\nExamples:\n"
	      "  phipmu doctor\n"
	      "  phipmu explain RxR_Occupancy.IRQ\n"
	      "  phipmu stat -g mem -- ./stream\n"
	      "\n'phipmu COMMAND --help' and phipmu(1) say more.\n", out);
}

static int run(int argc, char **argv)
{
	command_main *command = find_command(argv[0]);

	if (!strcmp(argv[0], "--version")) {
		puts("phipmu " VERSION);
		return EXIT_SUCCESS;
	}
	if (!strcmp(argv[0], "help") && argc > 1)
		return run(2, (char *[]) { argv[1], "--help", NULL });
	if (!strcmp(argv[0], "help") || !strcmp(argv[0], "--help") || !strcmp(argv[0], "-h")) {
		print_help(stdout);
		return EXIT_SUCCESS;
	}
	if (!command)
		usage_error("there is no command '%s'", argv[0]);
	sprintf(program_name, "phipmu %s", argv[0]);
	return command(argc, argv);
}

int main(int argc, char **argv)
{
	int status;

	if (argc < 2) {
		print_help(stderr);
		return EXIT_USAGE;
	}
	phi_sysroot = getenv("PHIPMU_SYSROOT") ?: "";
	survive_file_size_limit();
	status = run(argc - 1, argv + 1);
	if (fflush(stdout) || ferror(stdout))
		die("cannot write the output: %m");
	return status;
}
