// SPDX-License-Identifier: GPL-2.0
#include <sched.h>

#include "common/cli.h"
#include "common/machine.h"
#include "placement.h"

static cpu_set_t allowed_cpus(void)
{
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof(allowed), &allowed))
		die("cannot tell which CPUs may be used: %m");
	return allowed;
}

bool vacate_cpus(const int *cpus, int count)
{
	cpu_set_t others = allowed_cpus();

	for (int i = 0; i < count; i++)
		CPU_CLR(cpus[i], &others);
	return CPU_COUNT(&others) && !sched_setaffinity(0, sizeof(others), &others);
}

static bool vacate_core_of(int cpu)
{
	int siblings[PHI_MAX_CPUS], count = phi_core_siblings(cpu, siblings);

	return count > 0 && vacate_cpus(siblings, count);
}

/* A thread may leave the affinity that it inherited, but not its cpuset. */
static bool may_run_on(int cpu)
{
	cpu_set_t allowed = allowed_cpus(), only;

	CPU_ZERO(&only);
	CPU_SET(cpu, &only);
	return !sched_setaffinity(0, sizeof(only), &only) &&
	       !sched_setaffinity(0, sizeof(allowed), &allowed);
}

int vacate_a_core(void)
{
	int online[PHI_MAX_CPUS], last = CPU_SETSIZE - 1;
	cpu_set_t allowed = allowed_cpus();

	while (!CPU_ISSET(last, &allowed))
		last--;
	if (vacate_core_of(last))
		return last;

	/* We were confined to one core, as by taskset, so the poller goes outside. */
	for (int i = machine_online_cpus(online) - 1; i >= 0; i--) {
		if (may_run_on(online[i]) && vacate_core_of(online[i]))
			return online[i];
	}
	vacate_cpus(&last, 1);
	return last;
}
