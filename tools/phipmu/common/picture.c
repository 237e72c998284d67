// SPDX-License-Identifier: GPL-2.0
#include <unistd.h>

#include "picture.h"

FILE *picture_input(void)
{
	FILE *input = tmpfile();

	if (!input)
		die("cannot create a file in " P_tmpdir ": %m");
	return input;
}

int picture_draw(const char *const *command, FILE *input)
{
	struct producer drawer;

	if (fseek(input, 0, SEEK_SET) || ferror(input))
		die("cannot write a file in " P_tmpdir ": %m");
	drawer = producer_start(command, dup(fileno(input)));
	fclose(input);
	/* Through us, because neither gnuplot nor flamegraph.pl notices a full disk. */
	for (int byte; (byte = getc(drawer.output)) != EOF;)
		putchar(byte);
	return producer_finish(drawer);
}
