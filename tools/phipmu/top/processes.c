// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/cli.h"
#include "processes.h"

struct process {
	int pid, threads;
	char name[64];
	unsigned long long started, ticks, new_ticks, pages;
};

/* An ID can be given out again. */
static int compare_identities(const void *first, const void *second)
{
	const struct process *a = first, *b = second;

	return a->pid - b->pid ?: (a->started > b->started) - (a->started < b->started);
}

static int busiest_first(const void *first, const void *second)
{
	const struct process *a = first, *b = second;

	return (a->new_ticks < b->new_ticks) - (a->new_ticks > b->new_ticks) ?: a->pid - b->pid;
}

/* The name can hold any character, so the last parenthesis ends it. */
static bool read_process(const char *path, struct process *process)
{
	unsigned long long user, system;
	char text[1024], *name, *end;

	if (phi_read_file(text, sizeof(text), "%s", path + strlen(phi_sysroot)))
		return false;
	name = strchr(text, '(');
	end = strrchr(text, ')');
	if (!name || end < name ||
	    sscanf(end, ") %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %llu %llu %*s %*s %*s %*s %d %*s %llu %*s %llu",
		   &user, &system, &process->threads, &process->started, &process->pages) != 5)
		return false;
	process->pid = atoi(text);
	process->ticks = user + system;
	snprintf(process->name, sizeof(process->name), "%.*s", (int)(end - name - 1), name + 1);
	return true;
}

void processes_update(struct processes *processes)
{
	struct processes old = *processes;
	glob_t found;
	size_t count = phi_glob(&found, "/proc/[0-9]*/stat");

	if (old.size)
		qsort(old.at, old.size, sizeof(*old.at), compare_identities);
	*processes = (struct processes) { .at = allocate(count, sizeof(*processes->at)) };
	for (size_t i = 0; i < count; i++) {
		struct process *process = &processes->at[processes->size];
		const struct process *before;

		if (!read_process(found.gl_pathv[i], process))
			continue;
		before = old.size ? bsearch(process, old.at, old.size, sizeof(*old.at), compare_identities) : NULL;
		process->new_ticks = !before ? process->ticks :
				     process->ticks > before->ticks ? process->ticks - before->ticks : 0;
		processes->size++;
	}
	globfree(&found);
	free(old.at);
}

void processes_print(struct processes *processes, double seconds, size_t rows, FILE *out)
{
	static const char *const titles[] = { "pid", "cpu%", "threads", "MiB", "command" };
	struct table table = { .align = "rrrrl" };

	qsort(processes->at, processes->size, sizeof(*processes->at), busiest_first);
	for (size_t i = 0; i < ARRAY_SIZE(titles); i++)
		table_text(&table, titles[i]);
	for (size_t i = 0; i < rows && i < processes->size && processes->at[i].new_ticks; i++) {
		const struct process *process = &processes->at[i];
		char *name = printable(process->name);

		table_cell(&table, "%d", process->pid);
		table_cell(&table, "%.0f", 100.0 * process->new_ticks / sysconf(_SC_CLK_TCK) / seconds);
		table_cell(&table, "%d", process->threads);
		table_cell(&table, "%llu", process->pages * sysconf(_SC_PAGESIZE) >> 20);
		table_text(&table, name);
		free(name);
	}
	table_print(&table, out);
}
