// SPDX-License-Identifier: GPL-2.0
/*
 * A command stays in our process group, so that it has the terminal. What it
 * has started must therefore be found in /proc.
 */
#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli.h"
#include "descendants.h"

#define GRACE_MS	3000
#define LOOK_EVERY_MS	20

struct process {
	pid_t pid, parent;
	unsigned long long started;	/* tells it from a later one with the same ID */
};

struct family {
	struct process *members;
	size_t size;
};

/* False if it has ended. */
static bool read_process(pid_t pid, struct process *process)
{
	char path[32], line[1024], state, *after_name;
	size_t length;
	FILE *file;

	sprintf(path, "/proc/%d/stat", pid);
	file = fopen(path, "re");
	if (!file)
		return false;
	length = fread(line, 1, sizeof(line) - 1, file);
	line[length] = '\0';
	fclose(file);
	process->pid = pid;
	after_name = strrchr(line, ')');
	return after_name &&
	       sscanf(after_name, ") %c %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %llu",
		      &state, &process->parent, &process->started) == 3 && state != 'Z';
}

static bool has_member(const struct family *family, pid_t pid)
{
	for (size_t i = 0; i < family->size; i++) {
		if (family->members[i].pid == pid)
			return true;
	}
	return false;
}

static void add_member(struct family *family, const struct process *process)
{
	family->members = grow(family->members, family->size + 1, sizeof(*process));
	family->members[family->size++] = *process;
}

/* IDs wrap, so a child can be listed before its parent. */
static void add_descendants(struct family *family)
{
	DIR *processes = opendir("/proc");

	for (size_t known = 0; processes && known < family->size; rewinddir(processes)) {
		struct process process;

		known = family->size;
		for (struct dirent *entry; (entry = readdir(processes));) {
			pid_t pid = atoi(entry->d_name);

			if (pid && !has_member(family, pid) && read_process(pid, &process) &&
			    has_member(family, process.parent))
				add_member(family, &process);
		}
	}
	if (processes)
		closedir(processes);
}

static void forget_the_ended(struct family *family)
{
	for (size_t i = family->size; i--;) {
		struct process now;

		if (!read_process(family->members[i].pid, &now) ||
		    now.started != family->members[i].started)
			family->members[i] = family->members[--family->size];
	}
}

static void signal_family(struct family *family, int number)
{
	add_descendants(family);
	for (size_t i = 0; i < family->size; i++)
		kill(family->members[i].pid, number);
}

void end_with_descendants(pid_t child)
{
	struct family family = { 0 };
	struct process process;

	/* /proc may be missing, or be that of another namespace. */
	if (!read_process(child, &process) || process.parent != getpid()) {
		kill(child, SIGTERM);
		return;
	}
	add_member(&family, &process);
	signal_family(&family, SIGTERM);
	for (int waited = 0; family.size && waited < GRACE_MS; waited += LOOK_EVERY_MS) {
		usleep(LOOK_EVERY_MS * 1000);
		forget_the_ended(&family);
	}
	signal_family(&family, SIGKILL);
	waitpid(child, NULL, WNOHANG);
	free(family.members);
}

void end_with_parent(pid_t parent)
{
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	if (getppid() != parent)
		_exit(EXIT_FAILURE);
}
