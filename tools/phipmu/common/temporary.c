// SPDX-License-Identifier: GPL-2.0
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "blocking.h"
#include "cli.h"
#include "temporary.h"
#include "words.h"

#define OPEN_DIRECTORIES 16

static struct words temporary_directories;
/* A child has our handlers until it has run its program. */
static pid_t owner;

static int remove_entry(const char *path, const struct stat *status __attribute__((__unused__)),
			int type __attribute__((__unused__)),
			struct FTW *position __attribute__((__unused__)))
{
	remove(path);
	return 0;
}

void temporary_directory_keep(const char *path)
{
	for (size_t i = 0; i < temporary_directories.count; i++) {
		if (temporary_directories.word[i] == path)
			temporary_directories.word[i] = NULL;
	}
	free((char *)path);
}

void temporary_directory_remove(const char *path)
{
	nftw(path, remove_entry, OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
	temporary_directory_keep(path);
}

static void remove_temporary_directories(void)
{
	for (size_t i = 0; i < temporary_directories.count; i++) {
		if (temporary_directories.word[i])
			temporary_directory_remove(temporary_directories.word[i]);
	}
}

/* By rm, because nftw() is not safe in a handler. */
static void remove_and_end(int number)
{
	for (size_t i = 0; getpid() == owner && i < temporary_directories.count; i++) {
		const char *path = temporary_directories.word[i];
		pid_t remover = path ? fork() : -1;

		if (!remover) {
			execl("/bin/rm", "rm", "-rf", "--", path, NULL);
			_exit(EXIT_NOT_FOUND);
		}
		if (remover > 0)
			waitpid(remover, NULL, 0);
	}
	signal(number, SIG_DFL);
	raise(number);
}

static void remove_at_any_end(void)
{
	static const int numbers[] = ENDING_SIGNALS;
	struct sigaction action;

	owner = getpid();
	atexit(remove_temporary_directories);
	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
		if (!sigaction(numbers[i], NULL, &action) && action.sa_handler == SIG_DFL)
			signal(numbers[i], remove_and_end);
	}
}

const char *temporary_directory(const char *prefix)
{
	char *path = text_printf("%s.XXXXXX", prefix);

	if (!mkdtemp(path))
		die("cannot create %s: %m", prefix);
	if (!temporary_directories.count)
		remove_at_any_end();
	words_add(&temporary_directories, path);
	return path;
}
