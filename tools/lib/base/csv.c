// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Users' text as valid UTF-8, and as a field of CSV. */
#include <string.h>

#include "base.h"

int phi_utf8_length(const char *text)
{
	static const uint32_t least_code[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	const unsigned char *bytes = (const unsigned char *)text;
	int length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
	uint32_t code = bytes[0] & (0xff >> length);
	bool is_surrogate;

	if (bytes[0] < 0xc0)
		return bytes[0] < 0x80;
	for (int i = 1; i < length; i++) {
		if ((bytes[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (bytes[i] & 0x3f);
	}
	is_surrogate = code >= 0xd800 && code <= 0xdfff;
	return code < least_code[length] || code > 0x10ffff || is_surrogate ? 0 : length;
}

void phi_print_csv_text(FILE *out, const char *text)
{
	bool is_formula = *text && strchr("=+-@\t\r", *text);
	bool is_quoted = is_formula || strpbrk(text, ",\"\r\n");

	if (is_quoted)
		fputs(is_formula ? "\"'" : "\"", out);
	for (int length; *text; text += length ?: 1) {
		length = phi_utf8_length(text);
		if (*text == '"')
			fputc('"', out);
		if (length)
			fwrite(text, 1, length, out);
		else
			fprintf(out, "\\x%02x", (unsigned char)*text);
	}
	if (is_quoted)
		fputc('"', out);
}
