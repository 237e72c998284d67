// SPDX-License-Identifier: GPL-2.0
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "common/cli.h"
#include "terminal.h"

/* ECMA-48, and the private modes of a second screen, the cursor and wrapping. */
#define ENTER		"\033[?1049h\033[?25l\033[?7l"
#define LEAVE		"\033[?7h\033[?25h\033[?1049l"
#define HOME		"\033[H"
#define CLEAR_LINE	"\033[2K"
#define CLEAR_BELOW	"\033[J"
#define PLAIN_ROWS	36

static bool has_screen, has_keys;
static struct termios original;

/* Also from a signal handler. */
static void switch_screen(const char *sequence, const struct termios *modes)
{
	if (has_keys)
		tcsetattr(STDIN_FILENO, TCSANOW, modes);
	if (write(STDOUT_FILENO, sequence, strlen(sequence)) < 0)
		has_screen = false;
}

static void enter(void)
{
	struct termios modes = original;

	modes.c_lflag &= ~(ICANON | ECHO);
	modes.c_cc[VMIN] = 1;
	modes.c_cc[VQUIT] = _POSIX_VDISABLE;
	switch_screen(ENTER, &modes);
}

static void leave(void)
{
	switch_screen(LEAVE, &original);
}

static void suspend(int number __attribute__((__unused__)))
{
	leave();
	raise(SIGSTOP);
	enter();
}

void terminal_take(void)
{
	has_screen = isatty(STDOUT_FILENO) && strcmp(getenv("TERM") ?: "", "dumb");
	if (!has_screen)
		return;
	/* In the background, setting its modes would stop us. */
	has_keys = tcgetpgrp(STDIN_FILENO) == getpgrp() && !tcgetattr(STDIN_FILENO, &original);
	enter();
	atexit(leave);
	signal(SIGTSTP, suspend);
}

int terminal_keys(void)
{
	return has_keys ? STDIN_FILENO : -1;
}

bool terminal_read_quit(void)
{
	char key;

	return read(STDIN_FILENO, &key, 1) != 1 || key == 'q' || key == 'Q';
}

int terminal_rows(void)
{
	struct winsize size;

	if (!has_screen)
		return PLAIN_ROWS;
	/* A serial line does not know its size. */
	return !ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) && size.ws_row ? size.ws_row : 24;
}

void terminal_show(const char *frame)
{
	if (has_screen) {
		fputs(HOME, stdout);
		for (int row = 0, rows = terminal_rows(); row < rows && *frame; row++) {
			int length = strcspn(frame, "\n");

			printf("%s" CLEAR_LINE "%.*s", row ? "\n" : "", length, frame);
			frame += length + !!frame[length];
		}
		fputs(CLEAR_BELOW, stdout);
	} else {
		puts(frame);
	}
	if (fflush(stdout))
		die("cannot write the output: %m");
}
