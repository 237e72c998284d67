// SPDX-License-Identifier: GPL-2.0
/* The chip, and what this user is allowed. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/resource.h>

#include "checks.h"
#include "common/cards.h"
#include "common/machine.h"

/* "stat -g mem" on the card has five events per CPU. */
#define USUAL_EVENTS	5
#define SPARE_FILES	16

#define ON_THE_CARD(login) "this is the card's host; run it on the card: ssh " login " phipmu doctor"

#define SET_PARANOID(level) \
	"sysctl -w kernel.perf_event_paranoid=" #level ", and put that in /etc/sysctl.d; or be root"

static void fail_on_host(struct doctor *doctor, const struct phi_processor *cpu)
{
	struct card cards[MAX_CARDS];
	char fix[192] = "";

	if (!find_cards(cards))
		phi_append(fix, sizeof(fix),
			   "run it on the Xeon Phi; list and explain work here with --cpu knl or knc");
	else if (*cards->trouble)
		phi_append(fix, sizeof(fix), "this is the card's host, and %s", cards->trouble);
	else if (cards->port)
		phi_append(fix, sizeof(fix), ON_THE_CARD("-p %d %s"), cards->port, cards->host);
	else
		phi_append(fix, sizeof(fix), ON_THE_CARD("%s"), cards->host);
	finding(doctor, VERDICT_FAIL, "chip", fix, "this CPU (family %u, model %u) is not a Xeon Phi",
		cpu->family, cpu->model);
}

void check_chip(struct doctor *doctor)
{
	const struct phi_processor *cpu = machine_processor();
	int cpus[PHI_MAX_CPUS];

	doctor->chip = cpu->chip;
	if (!cpu->chip) {
		fail_on_host(doctor, cpu);
		return;
	}
	finding(doctor, VERDICT_OK, "chip", NULL, "%s, %d CPUs online", cpu->name,
		machine_online_cpus(cpus));
	if (catalog_of(cpu->chip)->lacks_libpfm_names)
		finding(doctor, VERDICT_WARN, "event-names", PHI_NAMES_REMEDY, PHI_NAMES_LOST);
}

/* What a level means differs between distributions, so this asks the kernel. */
void check_permission(struct doctor *doctor)
{
	struct phi_attr clock = {
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_CPU_CLOCK,
		.flags = PHI_ATTR_DISABLED | PHI_ATTR_EXCLUDE_KERNEL,
	};
	int cpus[PHI_MAX_CPUS], level, error;

	if (phi_perf_paranoid(&level)) {
		doctor->no_counting = "the kernel has no perf events";
		finding(doctor, VERDICT_FAIL, "paranoid", "build it with CONFIG_PERF_EVENTS=y",
			"%s", doctor->no_counting);
		return;
	}
	machine_online_cpus(cpus);
	error = phi_perf_try(&clock, -1);
	if (error == -EACCES || error == -EPERM) {
		doctor->no_counting = "this user may not count";
		finding(doctor, VERDICT_FAIL, "paranoid",
			level > 2 ? SET_PARANOID(2) :
				    "allow perf_event_open in the container or security policy",
			"kernel.perf_event_paranoid is %d, and this user may count nothing", level);
	} else if (phi_perf_try(&clock, cpus[0]) != -EACCES) {
		finding(doctor, VERDICT_OK, "paranoid", NULL,
			"kernel.perf_event_paranoid is %d, and this user may count everything",
			level);
	} else if (doctor->needs & NEEDS_UNCORE && !doctor->has_events) {
		finding(doctor, VERDICT_WARN, "paranoid", SET_PARANOID(0),
			"kernel.perf_event_paranoid is %d: this user may count their own programs, but not the uncore",
			level);
	} else if (!(doctor->needs & NEEDS_UNCORE)) {
		finding(doctor, VERDICT_OK, "paranoid", NULL,
			"kernel.perf_event_paranoid is %d: this user may count their own programs",
			level);
	}
}

void check_limits(struct doctor *doctor, const struct request *request)
{
	int cpus[PHI_MAX_CPUS];
	uint64_t places = doctor->needs & NEEDS_CORE ? machine_online_cpus(cpus) : 0, needed;
	struct rlimit limit;
	char fix[128];

	/* A command that only counts a program has a file for each event. */
	if (request->asker == ASKS_OF_PERF_STAT && !request->all_cpus && !request->cpus &&
	    !(doctor->needs & NEEDS_UNCORE))
		return;
	if (doctor->needs & NEEDS_UNCORE && places < PHI_MAX_BOXES)
		places = PHI_MAX_BOXES;
	needed = (request->list.size ?: USUAL_EVENTS) * places + SPARE_FILES;
	getrlimit(RLIMIT_NOFILE, &limit);
	if (limit.rlim_cur >= needed) {
		finding(doctor, VERDICT_OK, "open-files", NULL,
			"the limit allows the %" PRIu64 " open files of a run on the whole machine",
			needed);
		return;
	}
	snprintf(fix, sizeof(fix), limit.rlim_max >= needed ?
		 "ulimit -n %" PRIu64 " before perf; phipmu does that by itself" :
		 "raise nofile to %" PRIu64 " in /etc/security/limits.conf, and log in again",
		 needed);
	finding(doctor, limit.rlim_max >= needed ? VERDICT_WARN : VERDICT_FAIL, "open-files", fix,
		"a run on the whole machine needs %" PRIu64 " open files, and the limit is %" PRIu64,
		needed, (uint64_t)limit.rlim_cur);
}
