// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/output.h"
#include "common/picture.h"
#include "flame.h"

/*
 * Distributions ship it inside Devel::NYTProf, off the PATH. Unless perl is told
 * of UTF-8, a name that is shortened can end in half a character.
 */
#define RUN_FLAMEGRAPH							\
	"PERL_UNICODE=SDA PATH=$PATH:/usr/share/perl5/Devel/NYTProf exec flamegraph.pl \"$@\""

/* It splits at a semicolon and before a last number, and copies a backslash into JavaScript. */
static void put_name(FILE *stream, const char *name)
{
	char *text = printable(name);

	for (const unsigned char *c = (const unsigned char *)text; *c; c++)
		fputc(strchr(";\\", *c) || (*c == ' ' && isdigit(c[1])) ? '_' : *c, stream);
	free(text);
}

char *flame_fold_stack(const struct sample *sample)
{
	char *text;
	size_t size;
	FILE *stream = checked(open_memstream(&text, &size));

	put_name(stream, sample->command);
	for (size_t i = sample->depth; i--;) {
		const struct frame *frame = &sample->frames[i];
		bool known = strcmp(frame->function, UNKNOWN) || !strcmp(frame->module, UNKNOWN);

		fputs(known ? ";" : ";" UNKNOWN " in ", stream);
		put_name(stream, known ? frame->function : phi_file_name(frame->module));
	}
	if (fclose(stream))
		die("out of memory");
	return text;
}

void flame_draw(const struct tally *stacks, size_t event, const char *event_name)
{
	char *unit = printable(event_name);
	FILE *input = picture_input();
	int status;

	/* It escapes nothing in its options. */
	for (char *c = unit; *c; c++)
		*c = !isascii(*c) || isalnum(*c) || strchr(":/=,-", *c) ? *c : '_';

	for (size_t i = 0; i < stacks->rows && stacks->row[i]->count[event]; i++)
		fprintf(input, "%s %" PRIu64 "\n", stacks->row[i]->name[0],
			stacks->row[i]->count[event]);
	status = picture_draw(WORDS("sh", "-c", RUN_FLAMEGRAPH, "sh", "--title", "Hotspots",
				    "--countname", unit, "--hash"), input, stdout);
	free(unit);
	if (status == EXIT_NOT_FOUND)
		die("a flame graph needs flamegraph.pl on the PATH (Debian: %s)",
		    "libdevel-nytprof-perl");
	if (status)
		die("flamegraph.pl failed");
}
