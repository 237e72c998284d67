// SPDX-License-Identifier: GPL-2.0
/* What perf makes of a command before it opens anything: its targets, and its groups. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "checks.h"
#include "common/cli.h"
#include "common/machine.h"
#include "remedies.h"

static bool counts_cpus(const struct request *request)
{
	return request->all_cpus || request->cpus;
}

static bool has_only_boxes(const struct request *request)
{
	for_each_asked(asked, request) {
		if (asked->is_event ? !asked->event.unit->boxes : strcmp(asked->typed, "duration_time"))
			return false;
	}
	return true;
}

static void check_scope(struct doctor *doctor, const struct request *request)
{
	bool perf_adds_it = request->asker == ASKS_OF_PERF_STAT && !request->threads &&
			    has_only_boxes(request);

	if (counts_cpus(request))
		return;
	if (request->needs_cpus && !perf_adds_it)
		finding(doctor, VERDICT_FAIL, "system-wide", "add -a", "-a is missing, which %s needs",
			request->needs_cpus);
	for_each_asked(asked, request) {
		if (!asked->is_event || !asked->event.unit->boxes)
			continue;
		if (!request->asker)
			finding(doctor, VERDICT_WARN, "system-wide", "give perf -a: perf stat -a -e ...",
				"%s counts the whole chip; without -a, an older perf says <not supported>",
				asked->typed);
		else
			finding(doctor, perf_adds_it ? VERDICT_WARN : VERDICT_FAIL, "system-wide",
				request->threads ? "put -a in place of -p or -t" :
						   "add -a: perf stat -a -e ...",
				"-a is missing: %s counts the whole chip, and %s says <not supported>",
				asked->typed, perf_adds_it ? "an older perf" : "perf");
	}
}

static bool is_among(int cpu, const int *cpus, int count)
{
	while (count && cpus[count - 1] != cpu)
		count--;
	return count;
}

static int find_cpus(struct doctor *doctor, const struct request *request, struct target *targets)
{
	int online[PHI_MAX_CPUS], online_count = machine_online_cpus(online);
	int cpus[PHI_MAX_CPUS] = { online[0] };
	int count = request->cpus ? phi_parse_cpu_list(request->cpus, cpus) : 1;

	if (count < 0)
		finding(doctor, VERDICT_FAIL, "target", "write a list such as 0-3,8",
			"-C %s is no list of CPUs", request->cpus);
	for (int i = 0; i < count; i++) {
		if (!is_among(cpus[i], online, online_count)) {
			finding(doctor, VERDICT_FAIL, "target", "see /sys/devices/system/cpu/online",
				"-C names CPU %d, which is not online", cpus[i]);
			return 0;
		}
	}
	/* The kernel treats all CPUs alike. */
	targets[0] = (struct target) { .pid = -1, .cpu = cpus[0] };
	return count > 0;
}

static int find_threads(struct doctor *doctor, const struct request *request, struct target *targets)
{
	char *list = text_printf("%s", request->threads), *rest = list, *word;
	int count = 0;
	uint64_t pid;

	while (count < MAX_TARGETS && (word = strsep(&rest, ","))) {
		if (!phi_parse_number(phi_trim(word), &pid) || pid > INT32_MAX ||
		    !phi_file_exists("/proc/%d", (int)pid)) {
			finding(doctor, VERDICT_FAIL, "target", "give the ID of one that runs",
				"there is no process or thread '%s'", word);
			count = 0;
			break;
		}
		targets[count++] = (struct target) { .pid = pid, .cpu = -1 };
	}
	free(list);
	return count;
}

int check_targets(struct doctor *doctor, const struct request *request,
		  struct target targets[MAX_TARGETS])
{
	if (request->by_sudo && geteuid())
		finding(doctor, VERDICT_WARN, "paranoid", "put sudo before phipmu",
			"the command would run as root, but these findings are for this user");
	check_scope(doctor, request);
	if (request->threads)
		return find_threads(doctor, request, targets);
	if (counts_cpus(request))
		return find_cpus(doctor, request, targets);
	targets[0] = (struct target) { .pid = 0, .cpu = -1 };
	return 1;
}

/* perf stat takes a group apart if its events are for different CPUs. */
static void check_mixed_group(struct doctor *doctor, const struct request *request, int leader)
{
	int cpus[PHI_MAX_CPUS], boxes = 0, others = 0;

	for_each_asked(asked, request) {
		if (asked->is_event && asked->leader == leader)
			*(asked->event.unit->boxes ? &boxes : &others) += 1;
	}
	if (!boxes || !others || request->asker == ASKS_OF_PERF_RECORD || request->cpus ||
	    (request->all_cpus && machine_online_cpus(cpus) == 1))
		return;
	finding(doctor, VERDICT_WARN, "group", "give the box's events braces of their own",
		"the group of %s has events of a box and of the CPUs, so perf takes it apart",
		request->asked[leader].typed);
	for_each_asked(asked, request) {
		if (asked->leader == leader)
			asked->leader = asked - request->asked;
	}
}

static bool spans_boxes(const struct asked *asked)
{
	struct phi_box boxes[PHI_MAX_BOXES];

	return asked->is_event && phi_event_boxes(&asked->event, boxes) > 1;
}

/* Only from bare names does perf make a group for each box. */
static void check_wide_group(struct doctor *doctor, const struct request *request, int leader)
{
	for_each_asked(asked, request) {
		const struct phi_list_entry *entry = &request->list.entries[asked - request->asked];
		char head[PHI_MAX_NAME] = "";

		phi_append(head, sizeof(head), "%.*s", (int)strcspn(entry->typed, "/"), entry->typed);
		if (!request->asker || asked->leader != leader || !spans_boxes(asked) ||
		    !strchr(entry->typed, '/') || !strstr(asked->event.unit->pmu, head))
			continue;
		finding(doctor, VERDICT_FAIL, "group",
			"name one box in each group, or use bare names, as in '{cas_count_read,cas_count_write}'",
			"perf puts %s of every box into one group, which the kernel refuses",
			asked->typed);
		return;
	}
}

/* Without perf, stat puts event 0x1f into the group of the one that it watches. */
static void join_watched(const struct request *request, int index)
{
	struct asked *watcher = &request->asked[index];

	for (int i = index - 1; i >= 0; i--) {
		if (request->asked[i].is_event &&
		    phi_find_watched(&watcher->event, &request->asked[i].event, 1) >= 0) {
			watcher->leader = request->asked[i].leader;
			return;
		}
	}
}

static int group_size(const struct request *request, int leader)
{
	int size = 0;

	for_each_asked(asked, request)
		size += asked->leader == leader;
	return size;
}

void check_groups(struct doctor *doctor, const struct request *request)
{
	for (int i = 0; i < request->list.size; i++) {
		struct asked *asked = &request->asked[i];

		if (request->one_group)
			asked->leader = 0;
		if (!request->asker && asked->is_event && phi_watches_counter_0(&asked->event) &&
		    group_size(request, i) == 1)
			join_watched(request, i);
	}
	for (int i = 0; i < request->list.size; i++) {
		check_mixed_group(doctor, request, i);
		if (group_size(request, i) > 1)
			check_wide_group(doctor, request, i);
	}
}
