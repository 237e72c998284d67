/* SPDX-License-Identifier: GPL-2.0 */
/* Running other programs on the host. Whatever fails here ends the tool. */
#ifndef PHIPMU_COMMON_PROCESS_H
#define PHIPMU_COMMON_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/types.h>

#include "cli.h"
#include "words.h"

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
