// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "blocking.h"
#include "child.h"
#include "cli.h"
#include "descendants.h"

static sigset_t original;
static int signal_fd = -1;
static pid_t running;

uint64_t monotonic_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

void hold_signals(void)
{
	struct sigaction hangup;
	sigset_t held;

	sigemptyset(&held);
	sigaddset(&held, SIGINT);
	sigaddset(&held, SIGTERM);
	sigaddset(&held, SIGCHLD);
	/* A held signal arrives even if it is ignored, which would defeat nohup. */
	if (!sigaction(SIGHUP, NULL, &hangup) && hangup.sa_handler != SIG_IGN)
		sigaddset(&held, SIGHUP);
	signal(SIGCHLD, SIG_DFL);
	signal_fd = signalfd(-1, &held, SFD_NONBLOCK | SFD_CLOEXEC);
	if (signal_fd < 0)
		die("cannot catch signals: %m");
	/* It would end us with no chance to end the command. */
	sigaddset(&held, SIGPIPE);
	sigprocmask(SIG_BLOCK, &held, &original);
}

static void end_what_is_running(void)
{
	if (running)
		end_with_descendants(running);
}

static __noreturn void run_when_released(int gate, int failure, char **argv)
{
	char go;

	sigprocmask(SIG_SETMASK, &original, NULL);
	if (read(gate, &go, 1) == 1) {
		execvp(argv[0], argv);
		dprintf(failure, "%d", errno);
	}
	_exit(EXIT_CANNOT_EXECUTE);
}

void child_prepare(struct child *child, char **argv, bool keep_stdout)
{
	pid_t parent = getpid();
	int gate[2], failure[2];

	if (pipe2(gate, O_CLOEXEC) || pipe2(failure, O_CLOEXEC))
		die("cannot start %s: %m", argv[0]);
	*child = (struct child) {
		.pid = fork(), .name = argv[0], .gate = { gate[0], gate[1] }, .failure = failure[0],
	};
	if (child->pid < 0)
		die("cannot start %s: %m", argv[0]);
	if (!child->pid) {
		end_with_parent(parent);
		if (keep_stdout)
			dup2(STDERR_FILENO, STDOUT_FILENO);
		close(gate[1]);
		run_when_released(gate[0], failure[1], argv);
	}
	close(failure[1]);
}

void child_release(struct child *child)
{
	char error[16] = "";

	if (!child->pid)
		return;
	if (write(child->gate[1], "", 1) != 1)
		die("cannot start %s: %m", child->name);
	if (read(child->failure, error, sizeof(error) - 1) > 0) {
		notice("cannot run %s: %s", child->name, strerror(atoi(error)));
		exit(atoi(error) == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_EXECUTE);
	}
	running = child->pid;
	atexit(end_what_is_running);
	close(child->gate[0]);
	close(child->gate[1]);
	close(child->failure);
}

int shell_status(int wait_status)
{
	return WIFSIGNALED(wait_status) ? EXIT_SIGNALLED + WTERMSIG(wait_status) :
					  WEXITSTATUS(wait_status);
}

static bool reap(struct child *child)
{
	int status;

	if (child->pid && !child->ended && waitpid(child->pid, &status, WNOHANG) > 0) {
		child->ended = true;
		running = 0;
		child->status = shell_status(status);
	}
	return child->ended;
}

/* False if there is none, or it only says that a child has ended. */
static bool pass_signal_on(struct child *child)
{
	struct signalfd_siginfo info;

	if (read(signal_fd, &info, sizeof(info)) < 0 || info.ssi_signo == SIGCHLD)
		return false;
	note_ending_signal(info.ssi_signo);
	/* The terminal's Ctrl-C has reached the child by itself. */
	if (child->pid && !(info.ssi_signo == SIGINT && info.ssi_code == SI_KERNEL))
		kill(child->pid, info.ssi_signo);
	child->signalled = true;
	child->status = EXIT_SIGNALLED + info.ssi_signo;
	return true;
}

enum wake_reason child_wait_or_input(struct child *child, uint64_t deadline, int fd)
{
	while (!reap(child)) {
		uint64_t now = monotonic_ns(), left = deadline > now ? deadline - now : 0;
		struct timespec timeout = { left / NSEC_PER_SEC, left % NSEC_PER_SEC };
		struct pollfd watched[] = { { signal_fd, POLLIN, 0 }, { fd, POLLIN, 0 } };

		if (!ppoll(watched, ARRAY_SIZE(watched), deadline ? &timeout : NULL, NULL))
			return WAKE_DEADLINE;
		if (watched[0].revents && pass_signal_on(child))
			return WAKE_SIGNAL;
		if (watched[1].revents)
			return WAKE_INPUT;
	}
	return WAKE_ENDED;
}

enum wake_reason child_wait(struct child *child, uint64_t deadline)
{
	return child_wait_or_input(child, deadline, -1);
}

int child_finish(struct child *child)
{
	if (!child->pid)
		return EXIT_SUCCESS;
	/* After one signal, the command may take its time to clean up. */
	if (!child->signalled)
		child_wait(child, 0);
	child_wait(child, 0);
	return child->status;
}
