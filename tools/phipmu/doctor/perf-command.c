// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>

#include "common/cli.h"
#include "perf-command.h"

/* Of perf's branch_sample_type. */
#define BRANCH_LEVELS		GENMASK_ULL(2, 0)
#define BRANCH_ANY		BIT_ULL(3)
#define BRANCH_CALL_GRAPH	(BIT_ULL(0) | BIT_ULL(11) | BIT_ULL(14) | BIT_ULL(15))

/* Those that have no letter, or whose letter means something else to another command. */
enum {
	OPTION_LIBPFM = 256, OPTION_GROUP, OPTION_ALL_USER, OPTION_ALL_KERNEL, OPTION_PER_PLACE,
	OPTION_BRANCHES, OPTION_BRANCH_FILTER, OPTION_CALL_GRAPH, OPTION_STRICT_FREQUENCY,
};

/* Any other option whose value is a word of its own, which is not yet the command. */
#define WITH_VALUE(name)	{ name, required_argument, NULL, 0 }
#define FLAG(name, code)	{ name, no_argument, NULL, code }

static const struct option options[] = {
	{ "event", required_argument, NULL, 'e' },
	{ "pfm-events", required_argument, NULL, OPTION_LIBPFM },
	{ "cpu", required_argument, NULL, 'C' },
	{ "pid", required_argument, NULL, 'p' },
	{ "tid", required_argument, NULL, 't' },
	{ "cgroup", required_argument, NULL, 'G' },
	{ "for-each-cgroup", required_argument, NULL, 'G' },
	{ "count", required_argument, NULL, 'c' },
	{ "freq", required_argument, NULL, 'F' },
	{ "branch-filter", required_argument, NULL, OPTION_BRANCH_FILTER },
	{ "call-graph", required_argument, NULL, OPTION_CALL_GRAPH },
	FLAG("all-cpus", 'a'), FLAG("group", OPTION_GROUP), FLAG("branch-any", OPTION_BRANCHES),
	FLAG("all-user", OPTION_ALL_USER), FLAG("all-kernel", OPTION_ALL_KERNEL),
	FLAG("no-aggr", OPTION_PER_PLACE), FLAG("per-core", OPTION_PER_PLACE),
	FLAG("per-die", OPTION_PER_PLACE), FLAG("per-node", OPTION_PER_PLACE),
	FLAG("per-socket", OPTION_PER_PLACE), FLAG("strict-freq", OPTION_STRICT_FREQUENCY),
	/* Or it would pass for short of --switch-output-event. */
	{ "switch-output", optional_argument, NULL, 0 },
	WITH_VALUE("affinity"), WITH_VALUE("bpf-attr-map"), WITH_VALUE("bpf-prog"),
	WITH_VALUE("clang-opt"), WITH_VALUE("clang-path"), WITH_VALUE("clockid"),
	WITH_VALUE("comms"), WITH_VALUE("control"), WITH_VALUE("cputype"), WITH_VALUE("delay"),
	WITH_VALUE("dsos"), WITH_VALUE("entries"), WITH_VALUE("field-separator"),
	WITH_VALUE("fields"), WITH_VALUE("filter"), WITH_VALUE("interval-count"),
	WITH_VALUE("interval-print"), WITH_VALUE("log-fd"), WITH_VALUE("max-size"),
	WITH_VALUE("max-stack"), WITH_VALUE("metrics"), WITH_VALUE("mmap-flush"),
	WITH_VALUE("mmap-pages"), WITH_VALUE("num-thread-synthesize"), WITH_VALUE("output"),
	WITH_VALUE("percent-limit"), WITH_VALUE("post"), WITH_VALUE("pre"),
	WITH_VALUE("proc-map-timeout"), WITH_VALUE("realtime"), WITH_VALUE("repeat"),
	WITH_VALUE("sort"), WITH_VALUE("switch-max-files"), WITH_VALUE("switch-output-event"),
	WITH_VALUE("symbols"), WITH_VALUE("synth"), WITH_VALUE("td-level"), WITH_VALUE("timeout"),
	WITH_VALUE("uid"), WITH_VALUE("vmlinux"),
	{ 0 }
};

#define COMMON_LETTERS "+e:aC:p:t:G:r:"

static const struct subcommand {
	const char *name, *letters, *default_events;
	enum asker asker;
	bool all_cpus;
} subcommands[] = {
	{ "record", COMMON_LETTERS "bj:c:F:o:m:D:u:k:I::S::z::", "cycles", ASKS_OF_PERF_RECORD, false },
	{ "top", COMMON_LETTERS "bj:c:F:m:u:k:d:f:E:s:M:w:", "cycles", ASKS_OF_PERF_RECORD, true },
	/* Also for any other. */
	{ "stat", COMMON_LETTERS "gAb:o:I:x:D:M:c", "cycles,instructions,branches,branch-misses",
	  ASKS_OF_PERF_STAT, false },
};

/* Debian has called it perf_5.10, too. */
static bool is_perf(const char *word)
{
	const char *name = phi_file_name(word);

	return !strcmp(name, "perf") ||
	       (!strncmp(name, "perf_", 5) && name[5] && strchr(DECIMAL_DIGITS, name[5]));
}

static bool starts_programs(const char *word)
{
	static const char *const starters[] = {
		"sudo", "env", "nice", "time", "timeout", "taskset", "numactl", "srun", "mpirun", "mpiexec",
	};

	for (size_t i = 0; i < ARRAY_SIZE(starters); i++) {
		if (!strcmp(phi_file_name(word), starters[i]))
			return true;
	}
	return word[strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_" DECIMAL_DIGITS)] == '=';
}

int find_perf_command(int argc, char **argv)
{
	int perf = 1, first = 1;

	while (perf < argc && !is_perf(argv[perf]))
		perf++;
	while (first < perf && (perf == argc || !starts_programs(argv[first])))
		first++;
	return first;
}

static uint64_t branch_types(char *list)
{
	/* By their bits. */
	static const char *const names[] = {
		"u", "k", "hv", "any", "any_call", "any_ret", "ind_call", "abort_tx", "in_tx",
		"no_tx", "cond", "stack", "ind_jmp", "call", "no_flags", "no_cycles", "save_type",
		"hw_index", "priv", NULL
	};
	uint64_t types = 0;
	char *name;

	while ((name = strsep(&list, ",")))
		types |= BIT_ULL(parse_choice("perf's -j", name, names));
	return types & ~BRANCH_LEVELS ? types : types | BRANCH_ANY;
}

static void take_sampling_option(int option, struct request *request)
{
	if (option == 'c')
		request->period = strtoull(optarg, NULL, 0);
	else if (option == 'F')
		request->frequency = strtoull(optarg, NULL, 10);
	else if (option == OPTION_STRICT_FREQUENCY)
		request->strict_frequency = true;
	else if (option == 'b' || option == OPTION_BRANCHES)
		request->branch_types = BRANCH_ANY;
	else if (option == 'j' || option == OPTION_BRANCH_FILTER)
		request->branch_types = branch_types(optarg);
	else if (option == OPTION_CALL_GRAPH && !strcmp(optarg, "lbr") && !request->branch_types)
		request->branch_types = BRANCH_CALL_GRAPH;
}

static void take_option(int option, struct request *request)
{
	switch (option) {
	case 'e':
	case OPTION_LIBPFM:
		add_events(request, optarg, option == OPTION_LIBPFM);
		break;
	case 'a':
		request->all_cpus = true;
		break;
	case 'C':
		request->cpus = optarg;
		break;
	case 'p':
	case 't':
		request->threads = optarg;
		break;
	case 'G':
		request->needs_cpus = "a cgroup";
		break;
	case 'A':
	case OPTION_PER_PLACE:
		request->needs_cpus = "a count for each CPU, core, die, node or socket";
		break;
	case 'g':
	case OPTION_GROUP:
		request->one_group = true;
		break;
	case OPTION_ALL_USER:
		request->all_user = true;
		break;
	case OPTION_ALL_KERNEL:
		request->all_kernel = true;
		break;
	default:
		if (request->asker == ASKS_OF_PERF_RECORD)
			take_sampling_option(option, request);
	}
}

/* Returns how many words were options, with the one before them. */
static int take_options(int argc, char **argv, const char *letters, struct request *request)
{
	int option;

	optind = 0;
	opterr = 0;
	while ((option = getopt_long(argc, argv, letters, options, NULL)) != -1)
		take_option(option, request);
	return optind;
}

void parse_perf_command(int argc, char **argv, struct request *request)
{
	const struct subcommand *command = subcommands;
	int at = 0;

	for (; !is_perf(argv[at]); at++)
		request->by_sudo |= !strcmp(phi_file_name(argv[at]), "sudo");
	do
		at++;
	while (at < argc && *argv[at] == '-');
	if (at == argc)
		return;
	while (command->asker != ASKS_OF_PERF_STAT && strcmp(command->name, argv[at]))
		command++;
	request->asker = command->asker;
	request->all_cpus |= command->all_cpus;

	at += take_options(argc - at, argv + at, command->letters, request);
	if (command->asker == ASKS_OF_PERF_STAT && at < argc && !strcmp(argv[at], "record"))
		at += take_options(argc - at, argv + at, command->letters, request);
	request->has_command = at < argc;
	if (!request->list.size && !request->list_error)
		add_events(request, command->default_events, false);

	/* Threads come before CPUs, and with nothing else to watch perf takes the machine. */
	if (request->threads)
		request->cpus = NULL;
	request->all_cpus = !request->threads && (request->all_cpus || !request->has_command);
}
