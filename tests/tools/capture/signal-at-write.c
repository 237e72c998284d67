// SPDX-License-Identifier: GPL-2.0
/*
 * usage: signal-at-write NUMBER COMMAND...
 * Sends the command that signal just after its first write(), and passes on its
 * status as a shell does.
 */
#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

/* On the way into a system call, the result reads as -ENOSYS. */
static int has_written(pid_t command)
{
	struct user_regs_struct registers;

	if (ptrace(PTRACE_GETREGS, command, NULL, &registers))
		err(EXIT_FAILURE, "cannot read the registers");
	return registers.orig_rax == SYS_write && (long)registers.rax > 0;
}

int main(int argc, char **argv)
{
	pid_t command;
	int status;

	if (argc < 3)
		errx(2, "usage: signal-at-write NUMBER COMMAND...");
	command = fork();
	if (!command) {
		if (!ptrace(PTRACE_TRACEME, 0, NULL, NULL))
			execvp(argv[2], &argv[2]);
		err(EXIT_FAILURE, "%s", argv[2]);
	}

	for (;;) {
		if (waitpid(command, &status, 0) < 0 || !WIFSTOPPED(status))
			errx(EXIT_FAILURE, "%s ended without writing", argv[2]);
		if (has_written(command))
			break;
		ptrace(PTRACE_SYSCALL, command, NULL,
		       WSTOPSIG(status) == SIGTRAP ? 0L : (long)WSTOPSIG(status));
	}
	kill(command, atoi(argv[1]));
	ptrace(PTRACE_DETACH, command, NULL, NULL);
	waitpid(command, &status, 0);
	return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
