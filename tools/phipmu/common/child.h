/* SPDX-License-Identifier: GPL-2.0 */
/* The command that is being measured, and the signals that end a measurement. */
#ifndef PHIPMU_COMMON_CHILD_H
#define PHIPMU_COMMON_CHILD_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* All zero where there is no command. */
struct child {
	pid_t pid;
	const char *name;
	int gate[2];		/* we keep both ends, so that a dead child gives no SIGPIPE */
	int failure;
	bool ended, signalled;
	int status;		/* as a shell reports it */
};

/* Holds SIGINT, SIGTERM and SIGHUP for child_wait(). Call it before the others. */
void hold_signals(void);

/*
 * Starts a process that runs @argv once it is released, and never if we end
 * first. It does not outlive us. With @keep_stdout its output goes to standard error.
 */
void child_prepare(struct child *child, char **argv, bool keep_stdout);
/* If the command cannot be run, says why and exits with 126 or 127. */
void child_release(struct child *child);

enum wake_reason { WAKE_DEADLINE, WAKE_ENDED, WAKE_SIGNAL, WAKE_INPUT };

/* Sleeps until @deadline on monotonic_ns(), or 0 for none. A signal also reaches the child. */
enum wake_reason child_wait(struct child *child, uint64_t deadline);
/* The same, or until @fd can be read. It may be -1. */
enum wake_reason child_wait_or_input(struct child *child, uint64_t deadline, int fd);

/* Waits for the child's end or a second signal, and returns the status to exit with. */
int child_finish(struct child *child);

/* From what waitpid() gives to what a shell would report. */
int shell_status(int wait_status);

uint64_t monotonic_ns(void);

#endif
