// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "profile-flame.h"
#include "report-picture.h"

/* Distributions ship it inside Devel::NYTProf, off the PATH. */
#define RUN_FLAMEGRAPH							\
	"PATH=$PATH:/usr/share/perl5/Devel/NYTProf exec flamegraph.pl \"$@\""

/*
 * flamegraph.pl splits at a semicolon and before a last number, and copies a
 * backslash into JavaScript. Bytes outside ASCII could spoil the XML.
 */
static void put_name(FILE *stream, const char *name)
{
	for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
		bool plain = isascii(*c) && isprint(*c) && !strchr(";\\", *c) &&
			     !(*c == ' ' && isdigit(c[1]));

		fputc(plain ? *c : '_', stream);
	}
}

char *flame_fold_stack(const struct sample *sample)
{
	char *text;
	size_t size;
	FILE *stream = open_memstream(&text, &size);

	if (!stream)
		die("out of memory");
	put_name(stream, sample->command);
	for (size_t i = sample->depth; i--;) {
		const struct frame *frame = &sample->frames[i];
		bool known = strcmp(frame->function, UNKNOWN) || !strcmp(frame->module, UNKNOWN);

		fputs(known ? ";" : ";" UNKNOWN " in ", stream);
		put_name(stream, known ? frame->function : basename(frame->module));
	}
	if (fclose(stream))
		die("out of memory");
	return text;
}

void flame_draw(const struct tally *stacks, size_t event, const char *event_name)
{
	char *unit = text_printf("%s", event_name);
	FILE *input = picture_input();
	int status;

	/* It escapes nothing in its options. */
	for (char *c = unit; *c; c++)
		*c = isalnum((unsigned char)*c) || strchr(":/=,-", *c) ? *c : '_';

	for (size_t i = 0; i < stacks->rows && stacks->row[i]->count[event]; i++)
		fprintf(input, "%s %" PRIu64 "\n", stacks->row[i]->name[0],
			stacks->row[i]->count[event]);
	status = picture_draw(WORDS("sh", "-c", RUN_FLAMEGRAPH, "sh", "--title", "Hotspots",
				    "--countname", unit, "--hash"), input);
	free(unit);
	if (status == EXIT_CANNOT_RUN)
		die("a flame graph needs flamegraph.pl on the PATH (Debian: %s)",
		    "libdevel-nytprof-perl");
	if (status)
		die("flamegraph.pl failed");
}
