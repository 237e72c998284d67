/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What everything else builds on: errors, text, and the files below /sys and /proc. */
#ifndef PHI_BASE_H
#define PHI_BASE_H

#include <glob.h>
#include <locale.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "error.h"

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array)	(sizeof(array) / sizeof((array)[0]))
#endif
#define BIT_ULL(bit)		(1ULL << (bit))
#define GENMASK_ULL(high, low)	((~0ULL >> (63 - (high))) & (~0ULL << (low)))

#define WHITE_SPACE		" \t\r\n"
#define DECIMAL_DIGITS		"0123456789"
#define HEXADECIMAL_DIGITS	"0123456789abcdefABCDEF"

#ifndef __printf
#define __printf(text, first)	__attribute__((__format__(__printf__, text, first)))
#endif

/* Adds to the string in @text, as much as fits. */
__printf(3, 4) void phi_append(char *text, size_t size, const char *format, ...);

/* Cuts white space off both ends, in place. */
char *phi_trim(char *text);

/* What follows the last slash. musl has no basename() that leaves @path alone. */
const char *phi_file_name(const char *path);

/* Decimal even with a leading 0, as in perf, or hexadecimal after 0x. */
bool phi_parse_number(const char *text, uint64_t *value);

/* The bytes in the UTF-8 character at @text, or 0 if no valid one starts there. */
int phi_utf8_length(const char *text);

/*
 * One field of CSV, which a spreadsheet does not take for a formula. A byte that is
 * not UTF-8 is written as \xNN, so that names which differ still do.
 */
void phi_print_csv_text(FILE *out, const char *text);

/* With its quotes. A byte that is not UTF-8 becomes '?'. */
void phi_print_json_text(FILE *out, const char *text);

/* For a program to read: a whole number with all its digits, and nothing for NAN. */
void phi_print_number(FILE *out, double value);
/* Returns the end of the text, which takes up to 21 bytes. */
char *phi_format_count(char *text, uint64_t count);
/* The library does without libm. */
double phi_round(double value);

/* Until uselocale() gets the result, this thread's numbers have a point, and not a comma. */
locale_t phi_use_plain_numbers(void);

/* FNV-1a. Plans hold such hashes, so it must stay as it is. */
static inline uint64_t phi_hash(const void *bytes, size_t size)
{
	uint64_t hash = 0xcbf29ce484222325;

	for (size_t i = 0; i < size; i++)
		hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
	return hash;
}

/* For one more element, in an array that began as NULL and has only grown through this. */
bool phi_make_room(void *address_of_array, size_t used, size_t size);

/* A whole file of the user's, to be freed. Its path is taken as it is. */
int phi_load_text(const char *path, size_t most_kib, char **out);
/* Cuts off the next line, however it ends, and trims it. NULL at the end. */
char *phi_next_line(char **text);
/* Of the letters, digits and underscores at @text; 0 if a digit comes first. */
int phi_identifier_length(const char *text);

/* With the @noun "bit": "bit 18", "bits 33 and 34", or "" for none. */
void phi_name_bits(const char *noun, uint64_t bits, char *text, size_t size);
#define PHI_MAX_BITS_TEXT	320

/* Put before every path that the functions below are given. Empty but for a made-up machine. */
extern const char *phi_sysroot;

/* Reads a small file, without its last newline. Returns 0 or -errno, and records no error. */
__printf(3, 4) int phi_read_file(char *text, size_t size, const char *path_format, ...);
__printf(1, 2) bool phi_file_exists(const char *path_format, ...);

/* Whether a line of the file matches the extended regular expression. */
bool phi_file_matches(const char *path, const char *expression);

/* The paths that match begin with phi_sysroot. The caller calls globfree(). */
__printf(2, 3) size_t phi_glob(glob_t *found, const char *pattern_format, ...);

#endif
