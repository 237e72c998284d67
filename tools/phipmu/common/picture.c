// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <unistd.h>

#include "output.h"
#include "picture.h"

FILE *picture_input(void)
{
	FILE *input = tmpfile();

	if (!input)
		die("cannot create a file in " P_tmpdir ": %m");
	return input;
}

int picture_draw(const char *const *command, FILE *input, FILE *out)
{
	struct producer drawer;

	if (fseek(input, 0, SEEK_SET) || ferror(input))
		die("cannot write a file in " P_tmpdir ": %m");
	drawer = producer_start(command, dup(fileno(input)));
	fclose(input);
	/* Through us, because neither gnuplot nor flamegraph.pl notices a full disk. */
	for (int byte; (byte = getc(drawer.output)) != EOF;)
		putc(byte, out);
	return producer_finish(drawer);
}

FILE *gnuplot_begin(int width, int height)
{
	FILE *script = picture_input();

	fprintf(script, "set terminal svg size %d,%d font 'sans,11' noenhanced background 'white'\n",
		width, height);
	fputs("set encoding utf8\n", script);
	return script;
}

/*
 * In octal, so that gnuplot runs nothing of it. It copies "&#x" into the SVG, and
 * takes a tic's label for a format.
 */
void gnuplot_text(FILE *script, const char *text, bool is_tic)
{
	char *valid = printable(text);

	for (const unsigned char *c = (const unsigned char *)valid; *c; c++) {
		fprintf(script, "\\%03o", c[0] == '&' && c[1] == '#' ? '?' : *c);
		if (*c == '%' && is_tic)
			fputc('%', script);
	}
	free(valid);
}

void gnuplot_draw(FILE *script, FILE *out)
{
	int status = picture_draw(WORDS("gnuplot", "--default-settings"), script, out);

	if (status == EXIT_NOT_FOUND)
		die("the picture is drawn by gnuplot; install it, version 5 or later");
	if (status)
		die("gnuplot failed");
}
