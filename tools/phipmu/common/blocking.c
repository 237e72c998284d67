// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/base.h"
#include "blocking.h"

#define PATIENCE_SECONDS 1

/* What the process had made of SIGALRM. */
struct alarm {
	struct sigaction action;
	struct itimerval timer;
	sigset_t mask;
};

static int taken_signal;

void note_ending_signal(int number)
{
	taken_signal = number;
}

int ending_signal(void)
{
	static const int numbers[] = ENDING_SIGNALS;
	sigset_t pending;

	sigpending(&pending);
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
		if (sigismember(&pending, numbers[i]))
			return numbers[i];
	}
	return taken_signal;
}

static void end_system_call(int number __attribute__((__unused__)))
{
}

/* Not O_NONBLOCK, which the command would get too if it shares the descriptor. */
static void limit_waiting(struct alarm *earlier)
{
	const struct itimerval ticks = { { PATIENCE_SECONDS, 0 }, { PATIENCE_SECONDS, 0 } };
	sigset_t alarm;

	sigemptyset(&alarm);
	sigaddset(&alarm, SIGALRM);
	sigaction(SIGALRM, &(struct sigaction) { .sa_handler = end_system_call }, &earlier->action);
	sigprocmask(SIG_UNBLOCK, &alarm, &earlier->mask);
	setitimer(ITIMER_REAL, &ticks, &earlier->timer);
}

static void restore(const struct alarm *earlier)
{
	setitimer(ITIMER_REAL, &earlier->timer, NULL);
	sigprocmask(SIG_SETMASK, &earlier->mask, NULL);
	sigaction(SIGALRM, &earlier->action, NULL);
}

int open_until_ended(const char *path, int flags)
{
	struct alarm earlier;
	bool last_try;
	int fd;

	do {
		last_try = ending_signal();
		limit_waiting(&earlier);
		fd = open(path, flags);
		restore(&earlier);
	} while (fd < 0 && errno == EINTR && !last_try);
	return fd;
}

bool write_until_ended(int fd, const char *bytes, size_t size)
{
	while (size) {
		bool last_try = ending_signal();
		struct alarm earlier;
		ssize_t written;

		limit_waiting(&earlier);
		do {
			written = write(fd, bytes, size);
		} while (written < 0 && errno == EAGAIN &&
			 poll(&(struct pollfd) { fd, POLLOUT, 0 }, 1, -1) > 0);
		restore(&earlier);
		if (written < 0 && (errno != EINTR || last_try))
			return false;
		if (written > 0) {
			bytes += written;
			size -= written;
		}
	}
	return true;
}
