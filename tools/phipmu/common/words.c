// SPDX-License-Identifier: GPL-2.0
#include <stdio.h>

#include "cli.h"
#include "words.h"

void words_extend(struct words *list, const char *const *more)
{
	for (; more && *more; more++) {
		list->word = grow(list->word, list->count + 2, sizeof(*list->word));
		list->word[list->count++] = *more;
		list->word[list->count] = NULL;
	}
}

char *shell_quote(const char *const *words)
{
	char *line;
	size_t size;
	FILE *stream = checked(open_memstream(&line, &size));

	for (; *words; words++) {
		fputs(" '", stream);
		for (const char *c = *words; *c; c++) {
			if (*c == '\'')
				fputs("'\\''", stream);
			else
				fputc(*c, stream);
		}
		fputc('\'', stream);
	}
	if (fclose(stream))
		die("out of memory");
	return line;
}
