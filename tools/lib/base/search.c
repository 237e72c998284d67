// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Apart from files.c, so that a static program need not link glob() and regcomp(). */
#include <limits.h>
#include <regex.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base.h"

size_t phi_glob(glob_t *found, const char *pattern_format, ...)
{
	char pattern[2 * PATH_MAX];
	va_list arguments;
	size_t used = 0;

	for (const char *letter = phi_sysroot; *letter && used < sizeof(pattern) - 2; letter++) {
		if (strchr("*?[\\", *letter))
			pattern[used++] = '\\';
		pattern[used++] = *letter;
	}
	va_start(arguments, pattern_format);
	vsnprintf(pattern + used, sizeof(pattern) - used, pattern_format, arguments);
	va_end(arguments);
	*found = (glob_t) { 0 };
	glob(pattern, 0, NULL, found);
	return found->gl_pathc;
}

bool phi_file_matches(const char *path, const char *expression)
{
	char whole[PATH_MAX], *line = NULL;
	bool matches = false;
	regex_t compiled;
	size_t size;
	FILE *file;

	snprintf(whole, sizeof(whole), "%s%s", phi_sysroot, path);
	file = fopen(whole, "re");
	if (!file)
		return false;
	if (!regcomp(&compiled, expression, REG_EXTENDED | REG_NOSUB | REG_NEWLINE)) {
		while (!matches && getline(&line, &size, file) > 0)
			matches = !regexec(&compiled, line, 0, NULL, 0);
		regfree(&compiled);
	}
	free(line);
	fclose(file);
	return matches;
}
