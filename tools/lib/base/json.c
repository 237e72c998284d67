// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The library has no Jansson, and writes only text and numbers. */
#include "base.h"

void phi_print_json_text(FILE *out, const char *text)
{
	fputc('"', out);
	for (int length; *text; text += length ?: 1) {
		length = phi_utf8_length(text);
		if (!length)
			fputc('?', out);
		else if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\')
			fprintf(out, "\\u%04x", *text);
		else
			fwrite(text, 1, length, out);
	}
	fputc('"', out);
}
