// SPDX-License-Identifier: GPL-2.0
#include <dirent.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "common/machine.h"
#include "scope.h"

const char *const split_names[] = { "", "cpu", "core", "tile", "node", NULL };

static void add_thread(struct scope *scope, pid_t thread)
{
	for (size_t i = 0; i < scope->thread_count; i++) {
		if (scope->threads[i] == thread)
			return;
	}
	*APPEND(scope->threads, scope->thread_count) = thread;
}

static void add_process(struct scope *scope, const char *typed)
{
	uint64_t pid, thread;
	struct dirent *entry;
	char *path;
	DIR *tasks;

	if (!phi_parse_number(typed, &pid) || !pid || pid > INT_MAX)
		usage_error("-p cannot be '%s'; give process IDs with commas between them", typed);
	path = text_printf("/proc/%d/task", (int)pid);
	tasks = opendir(path);
	if (!tasks)
		die("there is no process %s", typed);
	while ((entry = readdir(tasks))) {
		if (phi_parse_number(entry->d_name, &thread))
			add_thread(scope, thread);
	}
	closedir(tasks);
	free(path);
	*APPEND(scope->processes, scope->process_count) = pid;
}

void scope_add_processes(struct scope *scope, const char *list)
{
	char *copy = text_printf("%s", list), *rest = copy;
	size_t before = scope->process_count;

	/* pidof puts spaces between them, and pgrep newlines. */
	for (char *word; (word = strtok_r(rest, WHITE_SPACE ",", &rest));)
		add_process(scope, word);
	if (scope->process_count == before)
		usage_error("-p needs the ID of a process");
	free(copy);
}

void scope_add_cpus(struct scope *scope, const char *list)
{
	int cpus[PHI_MAX_CPUS], count = machine_online_cpus(cpus);
	bool online[PHI_MAX_CPUS] = { false };

	while (count--)
		online[cpus[count]] = true;
	count = phi_parse_cpu_list(list, cpus);
	if (count < 0)
		usage_error("-C cannot be '%s'; give a list such as 0-3,8", list);
	for (int i = 0; i < count; i++) {
		if (!online[cpus[i]])
			die("CPU %d is not online", cpus[i]);
		scope->cpus[cpus[i]] = true;
	}
	scope->has_cpu_list = true;
}

void scope_set_command(struct scope *scope, pid_t pid)
{
	add_thread(scope, pid);
	scope->waits_for_exec = true;
}

/* One that nobody has waited for keeps its ID, and so does a leader that ends before its threads. */
static bool is_running(pid_t pid)
{
	char *path = text_printf("/proc/%d/status", pid), line[256];
	FILE *status = fopen(path, "re");
	bool runs = false;
	char state;
	int threads;

	while (status && fgets(line, sizeof(line), status)) {
		runs |= sscanf(line, "State: %c", &state) == 1 && state != 'Z';
		runs |= sscanf(line, "Threads: %d", &threads) == 1 && threads > 1;
	}
	if (status)
		fclose(status);
	free(path);
	return runs;
}

bool scope_has_ended(const struct scope *scope)
{
	for (size_t i = 0; i < scope->process_count; i++) {
		if (is_running(scope->processes[i]))
			return false;
	}
	return scope->process_count;
}

int scope_part_of(const struct scope *scope, int cpu)
{
	int core = scope->split == SPLIT_CORE || scope->split == SPLIT_TILE ? phi_core_of(cpu) : -1;

	switch (scope->split) {
	case SPLIT_CPU:
		return cpu;
	case SPLIT_TILE:
		return core < 0 ? -1 : core / PHI_CORES_PER_TILE;
	case SPLIT_NODE:
		return machine_node_of(cpu);
	default:
		return core;
	}
}
