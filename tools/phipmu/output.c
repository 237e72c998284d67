// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"
#include "output.h"

void table_cell(struct table *table, const char *format, ...)
{
	va_list arguments;

	table->cells = grow(table->cells, table->size + 1, sizeof(*table->cells));
	va_start(arguments, format);
	if (vasprintf(&table->cells[table->size++], format, arguments) < 0)
		die("out of memory");
	va_end(arguments);
}

void table_print(struct table *table, FILE *out)
{
	size_t columns = strlen(table->align);
	int *widths = allocate(columns, sizeof(*widths)), pending = 0;

	for (size_t i = 0; i < table->size; i++) {
		int width = strlen(table->cells[i]);

		if (width > widths[i % columns])
			widths[i % columns] = width;
	}
	/* Spaces wait for text to follow them, so that no line ends in any. */
	for (size_t i = 0; i < table->size; i++) {
		size_t column = i % columns;
		int padding = widths[column] - strlen(table->cells[i]);
		bool right = table->align[column] == 'r';

		pending += right ? padding : 0;
		if (*table->cells[i]) {
			fprintf(out, "%*s%s", pending, "", table->cells[i]);
			pending = 0;
		}
		pending += (right ? 0 : padding) + 2;
		if (column == columns - 1) {
			fputc('\n', out);
			pending = 0;
		}
		free(table->cells[i]);
	}
	free(widths);
	free(table->cells);
	*table = (struct table) { .align = table->align };
}

void csv_text(FILE *out, const char *text)
{
	bool formula = *text && strchr("=+-@\t\r", *text);

	if (!formula && !strpbrk(text, ",\"\r\n")) {
		fputs(text, out);
		return;
	}
	fputs(formula ? "\"'" : "\"", out);
	for (; *text; text++) {
		if (*text == '"')
			fputc('"', out);
		fputc(*text, out);
	}
	fputc('"', out);
}

json_t *json_text(const char *text)
{
	json_t *string = json_string(text);
	char *ascii;

	if (string)
		return string;
	ascii = text_printf("%s", text);
	for (char *byte = ascii; *byte; byte++) {
		if (*byte & 0x80)
			*byte = '?';
	}
	string = json_string(ascii);
	free(ascii);
	return string;
}

void json_print(FILE *out, json_t *value)
{
	if (!value)
		die("out of memory");
	json_dumpf(value, out, JSON_PRESERVE_ORDER | JSON_REAL_PRECISION(15));
	fputc('\n', out);
	json_decref(value);
}

/* The file to put a new one in the place of; NULL to write to @path itself. */
static char *file_to_replace(const char *path, mode_t *mode)
{
	mode_t mask = umask(0);
	struct stat status;

	umask(mask);
	*mode = 0666 & ~mask;
	if (lstat(path, &status))
		return text_printf("%s", path);
	/* A link such as /dev/stdout stands for a descriptor, even if that is on a plain file. */
	if (S_ISLNK(status.st_mode) &&
	    (!fnmatch("/dev/std*", path, 0) || !fnmatch("*/fd/[0-9]*", path, 0)))
		return NULL;
	if (stat(path, &status) || !S_ISREG(status.st_mode))
		return NULL;
	*mode = status.st_mode & 0777;
	return realpath(path, NULL);
}

FILE *replacement_open(struct replacement *replacement, const char *path)
{
	mode_t mode;
	int fd;

	*replacement = (struct replacement) {
		.path = path, .target = file_to_replace(path, &mode),
	};
	if (!replacement->target) {
		replacement->file = fopen(path, "we");
	} else {
		replacement->temporary = text_printf("%s.XXXXXX", replacement->target);
		fd = mkostemp(replacement->temporary, O_CLOEXEC);
		if (fd >= 0 && !fchmod(fd, mode))
			replacement->file = fdopen(fd, "w");
	}
	if (!replacement->file)
		die("cannot write %s: %m", path);
	return replacement->file;
}

void replacement_discard(struct replacement *replacement)
{
	fclose(replacement->file);
	if (replacement->temporary)
		unlink(replacement->temporary);
	free(replacement->temporary);
	free(replacement->target);
}

void replacement_commit(struct replacement *replacement)
{
	FILE *file = replacement->file;
	char *temporary = replacement->temporary;

	if (fflush(file) || ferror(file) ||
	    (temporary && (fsync(fileno(file)) || rename(temporary, replacement->target)))) {
		int error = errno;

		replacement_discard(replacement);
		die("cannot write %s: %s", replacement->path, strerror(error));
	}
	fclose(file);
	free(temporary);
	free(replacement->target);
}
