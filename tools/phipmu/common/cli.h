/* SPDX-License-Identifier: GPL-2.0 */
/* What every command needs: errors, options, and memory. */
#ifndef PHIPMU_COMMON_CLI_H
#define PHIPMU_COMMON_CLI_H

#include <getopt.h>

#include "events/events.h"
#include "phipmu.h"

#define EXIT_USAGE		2
/* As a shell has them. */
#define EXIT_CANNOT_EXECUTE	126
#define EXIT_NOT_FOUND		127
#define EXIT_SIGNALLED		128

#define NSEC_PER_MSEC		1000000ULL
#define NSEC_PER_SEC		1000000000ULL

/* The example that goes with advice on an event that watches counter 0. */
#define WATCHING_GROUP "{uncore_cha_0/event=0x11,umask=0x1/,uncore_cha_0/event=0x1f,thresh=1/}"

#ifndef __noreturn
#define __noreturn __attribute__((__noreturn__))
#endif

#ifdef FOR_CARD
#define HOST_COMMAND(name, summary)
#else
#define HOST_COMMAND COMMAND
#endif

/* Each gets its own name as argv[0], and returns the exit status. */
#define COMMAND(name, summary) int name##_main(int argc, char **argv)
#include "commands.def"
#undef COMMAND

/* "phipmu stat", which begins every message. */
extern char program_name[];

/* One line on standard error. The last two exit with 1 and with EXIT_USAGE. */
__printf(1, 2) void notice(const char *format, ...);
__printf(1, 2) __noreturn void die(const char *format, ...);
__printf(1, 2) __noreturn void usage_error(const char *format, ...);

/* getopt_long() that deals with bad options, and prints @help for the option 'h'. */
int next_option(int argc, char **argv, const char *letters, const struct option *options,
		const char *help);

/* In any case, and with any white space around it. */
bool is_word(const char *text, const char *word);
/* The index of @text, in any case, among @choices, which end with NULL; or a usage error. */
int parse_choice(const char *option, const char *text, const char *const *choices);
enum phi_chip parse_chip(const char *text);

/* Nanoseconds from "1.5ms", "100 ns", "2us", "1s"; a bare number counts @unit nanoseconds. */
uint64_t parse_duration(const char *option, const char *text, uint64_t unit);

/* These end the program when memory runs out. */
void *checked(void *memory);
void *allocate(size_t count, size_t size);
void *grow(void *array, size_t count, size_t size);
/* The address of a new last element, in an array that only ever grows through this. */
#define APPEND(array, count)								\
	(checked(phi_make_room(&(array), count, sizeof(*(array))) ? (array) : NULL),	\
	 &(array)[(count)++])
__printf(1, 2) char *text_printf(const char *format, ...);

#endif
