// SPDX-License-Identifier: GPL-2.0
/* Prints the instructions, in user mode and the kernel, that it takes to read two counters. */
#include <err.h>
#include <papi.h>
#include <phipmu.h>

#define CALLS	100
#define RUNS	20

/* The least of several runs, so that no interrupt is in it. Each reader counts itself. */
#define COST(read, values)					\
({								\
	uint64_t least = UINT64_MAX, first;			\
								\
	for (int run = 0; run < RUNS; run++) {			\
		read;						\
		first = values[0];				\
		for (int call = 0; call < CALLS; call++)	\
			read;					\
		if (values[0] - first < least)			\
			least = values[0] - first;		\
	}							\
	(double)least / CALLS;					\
})

static double library_cost(void)
{
	struct phipmu *set;
	uint64_t values[2];
	double cost;

	if (phipmu_open("instructions:uk,branches:uk", &set))
		errx(1, "%s", phipmu_error());
	cost = COST(phipmu_read(set, values), values);
	phipmu_close(set);
	return cost;
}

static double papi_cost(void)
{
	int set = PAPI_NULL;
	long long values[2];

	if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
	    PAPI_set_domain(PAPI_DOM_USER | PAPI_DOM_KERNEL) || PAPI_create_eventset(&set) ||
	    PAPI_add_event(set, PAPI_TOT_INS) || PAPI_add_event(set, PAPI_BR_INS) ||
	    PAPI_start(set))
		errx(1, "PAPI does not count");
	return COST(PAPI_read(set, values), values);
}

int main(void)
{
	printf("phipmu_read %.1f\n", library_cost());
	printf("PAPI_read %.1f\n", papi_cost());
	return 0;
}
