/* SPDX-License-Identifier: GPL-2.0 */
/* Running other programs on the host. Whatever fails here ends the tool. */
#ifndef PHIPMU_PROFILE_HOST_H
#define PHIPMU_PROFILE_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/types.h>

#include "cli.h"

/* A growing list of strings that it does not own, always ended by NULL. */
struct words {
	const char **word;
	size_t count;
};

#define WORDS(...)		((const char *const[]){ __VA_ARGS__, NULL })
#define words_add(list, ...)	words_extend(list, WORDS(__VA_ARGS__))

void words_extend(struct words *list, const char *const *more);

/* The words as one line for a POSIX shell. To be freed. */
char *shell_quote(const char *const *words);

/* A private directory, named @prefix and a random suffix, that is removed at exit. */
const char *temporary_directory(const char *prefix);

/* Remove it now, or never. Both free @path. */
void temporary_directory_remove(const char *path);
void temporary_directory_keep(const char *path);

#define EXIT_CANNOT_RUN		127
#define EXIT_SIGNAL_BASE	128

#define INHERIT			(-1)
#define WAIT_INTERRUPTED	(-1)

void make_pipe(int ends[2]);
int open_or_fail(const char *path, int flags);

/* Closes @input and @output, unless they are INHERIT. */
pid_t spawn(const char *const *command, int input, int output);

/* The same, but an interrupt for the whole process group, such as Ctrl-C, does not end it. */
pid_t spawn_shielded(const char *const *command, int input, int output);

/* With our streams, and @variables, each NAME=VALUE, added to our environment. */
pid_t spawn_with(const char *const *command, const char *const *variables);

/* From now on a signal that would end the tool only cuts a wait short. */
void catch_interrupts(void);

/* The last such signal, and whether the terminal sent it to our children too. */
extern int interrupt_signal;
extern bool interrupt_from_terminal;

/* The status as a shell gives it, or WAIT_INTERRUPTED. */
int wait_for_exit(pid_t child);

/* False if interrupted. */
bool wait_for_input(int fd);

void terminate(pid_t child);

/* A child whose output we read. */
struct producer {
	pid_t pid;
	FILE *output;
};

struct producer producer_start(const char *const *command, int input);

/* Returns as wait_for_exit() does. */
int producer_finish(struct producer producer);

#endif
