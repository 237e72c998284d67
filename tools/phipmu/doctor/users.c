// SPDX-License-Identifier: GPL-2.0
/* Who else is using the counters. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "checks.h"
#include "common/machine.h"

#define PERF_EVENT_LINK		"anon_inode:[perf_event]"
#define VTUNE_MODULES		"^(sep[0-9_]*|sepint[0-9_]*|pax|vtsspp|socperf[0-9_]*) "

/* Sets @process to "1234 (perf)" for the first that has a perf event open. */
static bool find_perf_user(char *process, size_t size)
{
	glob_t files;

	process[0] = '\0';
	phi_glob(&files, "/proc/[0-9]*/fd/*");
	for (size_t i = 0; !*process && i < files.gl_pathc; i++) {
		int pid = atoi(files.gl_pathv[i] + strlen(phi_sysroot) + strlen("/proc/"));
		char target[sizeof(PERF_EVENT_LINK) + 1] = "", name[32];

		if (readlink(files.gl_pathv[i], target, sizeof(target) - 1) < 0 ||
		    strcmp(target, PERF_EVENT_LINK))
			continue;
		phi_read_file(name, sizeof(name), "/proc/%d/comm", pid);
		snprintf(process, size, "%d (%s)", pid, name);
	}
	globfree(&files);
	return *process;
}

void check_other_users(struct doctor *doctor)
{
	bool watchdog = machine_has_watchdog();
	char process[64];

	doctor->perf_in_use = find_perf_user(process, sizeof(process));
	if (doctor->needs & NEEDS_CORE && watchdog)
		finding(doctor, VERDICT_WARN, "watchdog", "sysctl -w kernel.nmi_watchdog=0",
			"the NMI watchdog holds %s", doctor->chip == PHI_KNC ?
			"one of the two counters, so two events take turns and a group of two never counts" :
			"the fixed counter for cycles, so cycles takes one of the two general counters");
	else if (doctor->needs & NEEDS_CORE)
		finding(doctor, VERDICT_OK, "watchdog", NULL, "the NMI watchdog is off");

	if (doctor->perf_in_use)
		finding(doctor, VERDICT_WARN, "perf-user", "let it end, or expect scaled counts",
			"process %s has perf events open, so yours may have to take turns",
			process);
	if (phi_file_matches("/proc/modules", VTUNE_MODULES))
		finding(doctor, VERDICT_WARN, "vtune-driver",
			"unload it with VTune's rmmod-sep, or never run both at once",
			"VTune's sampling driver is loaded; it programs the counters without telling perf");
}
