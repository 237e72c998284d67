// SPDX-License-Identifier: GPL-2.0
/*
 * Loading perf's libraries takes seconds on the model. Through LD_PRELOAD, this
 * loads a program once and runs its main() in a new process for each line of
 * standard input, with that line's words. Line N leaves N.out and N.status.
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_WORDS 64

typedef int main_function(int argc, char **argv, char **environment);

static main_function *real_main;

static int run_line(char *line, int number)
{
	char *words[MAX_WORDS + 1] = { NULL }, path[32];
	int count = 0;

	for (char *word = strtok(line, "\n "); word && count < MAX_WORDS; word = strtok(NULL, "\n "))
		words[count++] = word;
	sprintf(path, "%d.out", number);
	close(STDIN_FILENO);
	if (!freopen("/dev/null", "r", stdin) || !freopen(path, "w", stdout) ||
	    dup2(STDOUT_FILENO, STDERR_FILENO) < 0)
		abort();
	return real_main(count, words, environ);
}

static int run_lines(int argc, char **argv, char **environment)
{
	char line[4096], path[32];
	FILE *file;
	int status;

	(void)argc;
	(void)argv;
	(void)environment;
	unsetenv("LD_PRELOAD");
	for (int number = 1; fgets(line, sizeof(line), stdin); number++) {
		if (!fork())
			exit(run_line(line, number));
		sprintf(path, "%d.status", number);
		file = fopen(path, "w");
		if (wait(&status) < 0 || !file)
			return 1;
		fprintf(file, "%d\n", status);
		fclose(file);
	}
	return 0;
}

int __libc_start_main(main_function *main, int argc, char **argv, void *init, void *fini,
		      void *loader_fini, void *stack_end)
{
	typeof(__libc_start_main) *start = dlsym(RTLD_NEXT, "__libc_start_main");

	real_main = main;
	return start(run_lines, argc, argv, init, fini, loader_fini, stack_end);
}
