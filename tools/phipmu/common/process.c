// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "blocking.h"
#include "child.h"
#include "descendants.h"
#include "process.h"

int interrupt_signal;
bool interrupt_from_terminal;

static const int interrupts[] = ENDING_SIGNALS;

static sigset_t original_mask;
static int signal_fd = -1;

void make_pipe(int ends[2])
{
	if (pipe2(ends, O_CLOEXEC))
		die("cannot make a pipe: %m");
}

int open_or_fail(const char *path, int flags)
{
	int fd = open(path, flags | O_CLOEXEC, 0600);

	if (fd < 0)
		die("%s: %m", path);
	return fd;
}

static pid_t start_child(const char *const *command, const char *const *variables, int input,
			 int output, const sigset_t *mask)
{
	pid_t parent = getpid(), child;

	/* If it were ignored, there would be no status to wait for. */
	signal(SIGCHLD, SIG_DFL);
	child = fork();
	if (child < 0)
		die("cannot start %s: %m", command[0]);
	if (!child) {
		/* A shielded child blocks that signal, and ends with its input. */
		end_with_parent(parent);
		if (input != INHERIT)
			dup2(input, STDIN_FILENO);
		if (output != INHERIT)
			dup2(output, STDOUT_FILENO);
		for (; variables && *variables; variables++)
			putenv((char *)*variables);
		sigprocmask(SIG_SETMASK, mask, NULL);
		execvp(command[0], (char *const *)command);
		notice("cannot run %s: %m", command[0]);
		_exit(EXIT_NOT_FOUND);
	}
	if (input != INHERIT)
		close(input);
	if (output != INHERIT)
		close(output);
	return child;
}

pid_t spawn(const char *const *command, int input, int output)
{
	return start_child(command, NULL, input, output, &original_mask);
}

pid_t spawn_with(const char *const *command, const char *const *variables)
{
	return start_child(command, variables, INHERIT, INHERIT, &original_mask);
}

/* A process group of its own would keep ssh from asking for a password. */
pid_t spawn_shielded(const char *const *command, int input, int output)
{
	sigset_t mask = original_mask;

	for (size_t i = 0; i < ARRAY_SIZE(interrupts); i++)
		sigaddset(&mask, interrupts[i]);
	return start_child(command, NULL, input, output, &mask);
}

void catch_interrupts(void)
{
	sigset_t caught;

	sigemptyset(&caught);
	sigaddset(&caught, SIGCHLD);
	for (size_t i = 0; i < ARRAY_SIZE(interrupts); i++) {
		struct sigaction action;

		/* As under nohup. */
		if (!sigaction(interrupts[i], NULL, &action) && action.sa_handler != SIG_IGN)
			sigaddset(&caught, interrupts[i]);
	}
	signal_fd = signalfd(-1, &caught, SFD_CLOEXEC);
	if (signal_fd < 0)
		die("cannot catch signals: %m");
	sigaddset(&caught, SIGPIPE);
	sigprocmask(SIG_BLOCK, &caught, &original_mask);
}

/* Waits for a signal. False if it only says that a child has ended. */
static bool next_signal_interrupts(void)
{
	struct signalfd_siginfo signal;

	if (read(signal_fd, &signal, sizeof(signal)) < 0 || signal.ssi_signo == SIGCHLD)
		return false;
	interrupt_signal = signal.ssi_signo;
	note_ending_signal(interrupt_signal);
	interrupt_from_terminal = signal.ssi_code == SI_KERNEL;
	return true;
}

int wait_for_exit(pid_t child)
{
	int status;
	pid_t ended;

	while (!(ended = waitpid(child, &status, signal_fd < 0 ? 0 : WNOHANG))) {
		if (next_signal_interrupts())
			return WAIT_INTERRUPTED;
	}
	if (ended < 0)
		die("cannot wait for process %d: %m", child);
	return shell_status(status);
}

bool wait_for_input(int fd)
{
	struct pollfd watched[] = { { fd, POLLIN, 0 }, { signal_fd, POLLIN, 0 } };

	do {
		poll(watched, ARRAY_SIZE(watched), -1);
		if (watched[1].revents && next_signal_interrupts())
			return false;
	} while (!watched[0].revents);
	return true;
}

/* A shielded child blocks SIGTERM, and after SIGKILL a password prompt would leave echo off. */
void terminate(pid_t child)
{
	kill(child, SIGALRM);
	waitpid(child, NULL, 0);
}

struct producer producer_start(const char *const *command, int input)
{
	struct producer producer;
	int ends[2];

	make_pipe(ends);
	producer.pid = spawn(command, input, ends[1]);
	producer.output = fdopen(ends[0], "r");
	if (!producer.output)
		die("cannot read from %s: %m", command[0]);
	return producer;
}

int producer_finish(struct producer producer)
{
	fclose(producer.output);
	return wait_for_exit(producer.pid);
}
