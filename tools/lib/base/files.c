// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base.h"

const char *phi_sysroot = "";

static bool make_path(char path[PATH_MAX], const char *format, va_list arguments)
{
	int length = snprintf(path, PATH_MAX, "%s", phi_sysroot);

	return length < PATH_MAX &&
	       vsnprintf(path + length, PATH_MAX - length, format, arguments) < PATH_MAX - length;
}

int phi_read_file(char *text, size_t size, const char *path_format, ...)
{
	char path[PATH_MAX];
	va_list arguments;
	size_t length;
	FILE *file;
	bool fits;
	int error;

	text[0] = '\0';
	va_start(arguments, path_format);
	fits = make_path(path, path_format, arguments);
	va_end(arguments);
	if (!fits)
		return -ENAMETOOLONG;

	file = fopen(path, "re");
	if (!file)
		return -errno;
	length = fread(text, 1, size - 1, file);
	error = ferror(file) ? -errno : 0;
	fclose(file);
	if (length && text[length - 1] == '\n')
		length--;
	text[length] = '\0';
	return error;
}

bool phi_file_exists(const char *path_format, ...)
{
	char path[PATH_MAX];
	va_list arguments;
	bool fits;

	va_start(arguments, path_format);
	fits = make_path(path, path_format, arguments);
	va_end(arguments);
	return fits && !access(path, F_OK);
}
