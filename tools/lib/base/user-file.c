// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Text files that people write. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

int phi_load_text(const char *path, size_t most_kib, char **out)
{
	size_t most = most_kib * 1024, size = 0, mark = strlen(BYTE_ORDER_MARK);
	char *text = calloc(most + 2, 1);
	FILE *file = text ? fopen(path, "re") : NULL;
	int error = 0;

	if (file)
		size = fread(text, 1, most + 1, file);
	if (!file || ferror(file))
		error = phi_fail(errno, PHI_E_CALL_FAILED, .subject = path);
	else if (strlen(text) != size)
		error = phi_fail(EINVAL, PHI_E_NOT_TEXT, .subject = path);
	else if (size > most)
		error = phi_fail(EFBIG, PHI_E_FILE_TOO_LARGE, .subject = path, .limit = most_kib);
	if (file)
		fclose(file);
	if (error) {
		free(text);
		return error;
	}
	*out = strncmp(text, BYTE_ORDER_MARK, mark) ? text : memmove(text, text + mark, size - mark + 1);
	return 0;
}

char *phi_next_line(char **text)
{
	char *line = *text, *end;

	if (!*line)
		return NULL;
	end = line + strcspn(line, "\r\n");
	*text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : !!*end);
	*end = '\0';
	return phi_trim(line);
}

int phi_identifier_length(const char *text)
{
	static const char letters[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" DECIMAL_DIGITS;

	return strspn(text, DECIMAL_DIGITS) ? 0 : strspn(text, letters);
}
