// SPDX-License-Identifier: GPL-2.0
/* usage: cost COMMAND... Prints what this CPU executes while it runs, on standard error. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "lib/meter.h"

static char **command;

static void run(void)
{
	pid_t child = fork();
	int status;

	if (!child) {
		execvp(*command, command);
		err(EXIT_FAILURE, "%s", *command);
	}
	if (waitpid(child, &status, 0) < 0 || status)
		errx(EXIT_FAILURE, "%s failed", *command);
}

int main(int argc, char **argv)
{
	if (argc < 2)
		errx(2, "no command");
	command = argv + 1;
	fprintf(stderr, "%.0f\n", measure(run, 1).instructions);
	return 0;
}
