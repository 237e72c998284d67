// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

void phi_append(char *text, size_t size, const char *format, ...)
{
	size_t used = strlen(text);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text + used, size - used, format, arguments);
	va_end(arguments);
}

char *phi_trim(char *text)
{
	size_t length = strlen(text);

	while (length && isspace((unsigned char)text[length - 1]))
		text[--length] = '\0';
	while (isspace((unsigned char)*text))
		text++;
	return text;
}

bool phi_parse_number(const char *text, uint64_t *value)
{
	bool hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
	const char *digits = hexadecimal ? text + 2 : text;

	if (!*digits || digits[strspn(digits, hexadecimal ? HEXADECIMAL_DIGITS : DECIMAL_DIGITS)])
		return false;
	errno = 0;
	*value = strtoull(digits, NULL, hexadecimal ? 16 : 10);
	return !errno;
}

void phi_name_bits(const char *noun, uint64_t bits, char *text, size_t size)
{
	const char *separator = bits & (bits - 1) ? "s " : " ";

	snprintf(text, size, "%s", bits ? noun : "");
	for (; bits; separator = bits & (bits - 1) ? ", " : " and ") {
		phi_append(text, size, "%s%d", separator, __builtin_ctzll(bits));
		bits &= bits - 1;
	}
}

const char *phi_file_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}
