// SPDX-License-Identifier: GPL-2.0
#include "arguments.h"
#include "common/cli.h"
#include "perf-command.h"

static const char help[] =
	"usage: phipmu doctor [--json] [-a] [EVENT...]\n"
	"       phipmu doctor [--json] perf stat|record|top ARGUMENT...\n"
	"Says why counting does or will not work, and gives the fix. It changes nothing,\n"
	"and does not run the perf command. Root can check more than other users.\n"
	"\n"
	"  -a, --all-cpus   the events are to be counted on the whole machine\n"
	"  --json           print one line of JSON\n"
	"\n"
	"The exit status is 1 if a check fails, and otherwise 0.\n"
	"\n"
	"Examples:\n"
	"  phipmu doctor\n"
	"  phipmu doctor -a uncore_cha_0/event=0x11,umask=0x1/\n"
	"  phipmu doctor perf stat -e cpu/event=0xb7,umask=1,offcore_rsp=0x18000/ ./app\n"
	"  pdsh -w 'knl[01-64]' phipmu doctor --json\n";

void parse_request(int argc, char **argv, struct request *request)
{
	static const struct option options[] = {
		{ "all-cpus", no_argument, NULL, 'a' },
		{ "event", required_argument, NULL, 'e' },
		{ "json", no_argument, NULL, 'j' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 }
	};
	int option, own = find_perf_command(argc, argv);

	while ((option = next_option(own, argv, "ae:h", options, help)) != -1) {
		if (option == 'e')
			add_events(request, optarg, false);
		else if (option == 'a')
			request->all_cpus = true;
		else
			request->as_json = true;
	}
	for (int i = optind; i < own; i++)
		add_events(request, argv[i], false);
	if (own < argc)
		parse_perf_command(argc - own, argv + own, request);
}
