// SPDX-License-Identifier: GPL-2.0
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "blocking.h"
#include "cli.h"

#define MAX_DURATION_DAYS 365

char program_name[32] = "phipmu";

/* Standard error can be a pipe that nothing reads. */
static __printf(1, 0) void print_message(const char *format, va_list arguments)
{
	char *text = NULL, *line = NULL;

	if (vasprintf(&text, format, arguments) < 0 ||
	    asprintf(&line, "%s: %s\n", program_name, text) < 0) {
		fprintf(stderr, "%s: out of memory\n", program_name);
		return;
	}
	write_until_ended(STDERR_FILENO, line, strlen(line));
	free(text);
	free(line);
}

#define PRINT_MESSAGE(format)					\
	do {							\
		va_list arguments;				\
								\
		va_start(arguments, format);			\
		print_message(format, arguments);		\
		va_end(arguments);				\
	} while (0)

void notice(const char *format, ...)
{
	PRINT_MESSAGE(format);
}

void die(const char *format, ...)
{
	PRINT_MESSAGE(format);
	exit(EXIT_FAILURE);
}

static __noreturn void point_to_help(void)
{
	fprintf(stderr, "Try '%s --help'.\n", program_name);
	exit(EXIT_USAGE);
}

void usage_error(const char *format, ...)
{
	PRINT_MESSAGE(format);
	point_to_help();
}

int next_option(int argc, char **argv, const char *letters, const struct option *options,
		const char *help)
{
	char *name = argv[0];
	int option;

	/* getopt's own messages begin with argv[0]. */
	argv[0] = program_name;
	option = getopt_long(argc, argv, letters, options, NULL);
	argv[0] = name;
	if (option == '?')
		point_to_help();
	if (option == 'h') {
		fputs(help, stdout);
		exit(EXIT_SUCCESS);
	}
	return option;
}

bool is_word(const char *text, const char *word)
{
	text += strspn(text, WHITE_SPACE);
	if (strncasecmp(text, word, strlen(word)))
		return false;
	text += strlen(word);
	return !text[strspn(text, WHITE_SPACE)];
}

int parse_choice(const char *option, const char *text, const char *const *choices)
{
	char known[256] = "";

	for (int i = 0; choices[i]; i++) {
		if (is_word(text, choices[i]))
			return i;
		phi_append(known, sizeof(known), "%s%s", i ? ", " : "", choices[i]);
	}
	usage_error("%s cannot be '%s'; choose from %s", option, text, known);
}

enum phi_chip parse_chip(const char *text)
{
	static const char *const chips[] = { "knc", "knl", "knm", NULL };

	return parse_choice("--cpu", text, chips) ? PHI_KNL : PHI_KNC;
}

uint64_t parse_duration(const char *option, const char *text, uint64_t unit)
{
	static const struct {
		const char *name;
		uint64_t nanoseconds;
	} units[] = {
		{ "ns", 1 }, { "us", 1000 }, { "\u00b5s", 1000 }, { "\u03bcs", 1000 },
		{ "ms", 1000000 }, { "s", NSEC_PER_SEC },
	};
	char *suffix;
	double value = strtod(text, &suffix);

	suffix += strspn(suffix, WHITE_SPACE);
	if (*suffix)
		unit = 0;
	for (size_t i = 0; i < ARRAY_SIZE(units); i++) {
		if (is_word(suffix, units[i].name))
			unit = units[i].nanoseconds;
	}
	value *= unit;
	if (!(value >= 1 && value <= MAX_DURATION_DAYS * 86400.0 * NSEC_PER_SEC))
		usage_error("%s cannot be '%s'; give a time of up to %d days in ns, us, ms or s",
			    option, text, MAX_DURATION_DAYS);
	return value + 0.5;
}

void *checked(void *memory)
{
	if (!memory)
		die("out of memory");
	return memory;
}

void *allocate(size_t count, size_t size)
{
	return checked(calloc(count ?: 1, size));
}

void *grow(void *array, size_t count, size_t size)
{
	return checked(count > SIZE_MAX / size ? NULL : realloc(array, count * size));
}

char *text_printf(const char *format, ...)
{
	va_list arguments;
	char *text;

	va_start(arguments, format);
	if (vasprintf(&text, format, arguments) < 0)
		text = NULL;
	va_end(arguments);
	return checked(text);
}
