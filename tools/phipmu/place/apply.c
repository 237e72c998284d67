// SPDX-License-Identifier: GPL-2.0
/* Runs the command under a plan, and says how that went. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/child.h"
#include "common/machine.h"
#include "common/process.h"
#include "place.h"
#include "plan.h"

/* The program may have been copied since, so a word of the command goes before the old path. */
static char *present_build(const struct plan_module *module, char **command, const char **path)
{
	for (; *command; command++) {
		char *build = strchr(*command, '/') &&
			      !strcmp(phi_file_name(*command), phi_file_name(module->path)) ?
			      build_of(*command) : NULL;

		*path = *command;
		if (build)
			return build;
	}
	*path = module->path;
	return build_of(module->path);
}

static void check_builds(const struct plan *plan, const struct settings *settings)
{
	for (size_t i = 0; i < plan->module_count; i++) {
		const char *path;
		char *build = present_build(&plan->modules[i], settings->command, &path);

		if (build && strcasecmp(build, plan->modules[i].build))
			die("%s is for another build of %s; make a new plan with 'phipmu place -o'",
			    settings->plan, path);
		free(build);
	}
}

static struct phi_table *share_table(const struct plan *plan, const struct settings *settings)
{
	size_t bytes = sizeof(struct phi_table) + plan->size * sizeof(*plan->orders);
	char *path = text_printf("%s/table", settings->scratch);
	int fd = open_or_fail(path, O_RDWR | O_CREAT), error = posix_fallocate(fd, 0, bytes);
	struct phi_table *table = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	int cpus[PHI_MAX_CPUS];

	if (error || table == MAP_FAILED)
		die("cannot write %s: %s", path, strerror(error ?: errno));
	close(fd);
	setenv(PHI_PLACE_TABLE, path, true);
	free(path);

	table->budget.limit = settings->has_budget ? settings->budget : plan->budget;
	table->size = plan->size;
	for (size_t i = 0; i < plan->size; i++)
		table->orders[i] = plan->orders[i];
	/* A CPU that comes online later gets the first cluster's. */
	memset(table->node_of_cpu, phi_nearest_mcdram(0, settings->nodes, settings->node_count),
	       sizeof(table->node_of_cpu));
	for (const struct phi_node *node = settings->nodes; node < settings->nodes + settings->node_count;
	     node++) {
		int nearest = phi_nearest_mcdram(node->number, settings->nodes, settings->node_count);

		for (int i = phi_node_cpus(node->number, cpus); i-- > 0;)
			table->node_of_cpu[cpus[i]] = nearest;
	}
	return table;
}

static uint64_t spills_of(const struct phi_node *nodes, int count)
{
	uint64_t spills = 0;

	while (count--)
		spills += nodes[count].is_mcdram ? nodes[count].spills : 0;
	return spills;
}

static void report(const struct phi_table *table, const struct settings *settings)
{
	struct phi_node nodes[PHI_MAX_NODES];
	uint64_t spills = spills_of(nodes, phi_nodes(nodes)) - spills_of(settings->nodes, settings->node_count);
	size_t reached = 0;

	if (!table->was_loaded) {
		notice("warning: nothing was placed: %s " NOT_LOADED, *settings->command);
		return;
	}
	for (size_t i = 0; i < table->size; i++)
		reached += table->orders[i].was_reached;
	notice("up to %.1f MiB were placed in MCDRAM, from %zu of the plan's %zu sites",
	       table->budget.peak / MIB, reached, table->size);
	if (table->size && !reached)
		notice("warning: the plan seems to be for another program, or another build");
	if (table->ran_out_of_budget)
		notice("warning: the sites outgrew the budget of %.1f MiB, and the rest stayed in DDR",
		       table->budget.limit / MIB);
	if (spills && table->budget.peak)
		notice("warning: MCDRAM was full, and %llu pages on this machine spilled to DDR",
		       (unsigned long long)spills);
	if (table->had_too_many_blocks)
		notice("warning: a process had too many blocks in MCDRAM, and the later ones stayed in DDR");
	if (table->error)
		notice("warning: some blocks stayed in DDR: mbind: %s", strerror(table->error));
}

int apply_plan(const struct settings *settings)
{
	static struct plan plan;
	const struct phi_table *table;
	struct child child;
	int status;

	plan_load(&plan, checked(phi_expand_pattern(settings->plan)));
	check_builds(&plan, settings);
	table = share_table(&plan, settings);
	child_prepare(&child, settings->command, false);
	child_release(&child);
	status = child_finish(&child);
	report(table, settings);
	return status;
}
