// SPDX-License-Identifier: GPL-2.0
/* What a region's begin and end cost with two events: beside PAPI's, and among many. */
#include <err.h>
#include <papi.h>
#include <phipmu.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

#include "../lib/meter.h"

#define REPEATS		201
#define MAX_REGIONS	1000
#define STACK_BYTES	(128 * 1024)

static char names[MAX_REGIONS][sizeof("r1000")];
static int nr_regions;
static sem_t has_begun;

static void one_region(void)
{
	phipmu_region_begin("solve");
	phipmu_region_end("solve");
}

static void papi_region(void)
{
	PAPI_hl_region_begin("solve");
	PAPI_hl_region_end("solve");
}

static void all_regions(void)
{
	for (int i = 0; i < nr_regions; i++) {
		phipmu_region_begin(names[i]);
		phipmu_region_end(names[i]);
	}
}

static void measure_regions(const char *name, int count)
{
	for (; nr_regions < count; nr_regions++)
		sprintf(names[nr_regions], "r%03u", nr_regions % (unsigned int)MAX_REGIONS);
	all_regions();
	report(name, measure(all_regions, 21), count);
}

static void *stay_in_region(void *unused)
{
	must(phipmu_region_begin("solve"), "a thread's region");
	sem_post(&has_begun);
	pause();
	return unused;
}

static void measure_threads(const char *name, int count)
{
	static int running = 1;
	pthread_attr_t small;
	pthread_t thread;

	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, STACK_BYTES);
	for (; running < count; running++) {
		must(-pthread_create(&thread, &small, stay_in_region, NULL), "pthread_create");
		sem_wait(&has_begun);
	}
	report(name, measure(one_region, REPEATS), 1);
}

int main(void)
{
	setenv("PAPI_EVENTS", "PAPI_TOT_INS,PAPI_BR_INS", 1);
	if (PAPI_hl_region_begin("solve") || PAPI_hl_region_end("solve"))
		errx(EXIT_FAILURE, "PAPI has no regions");
	report("PAPI_hl_region", measure(papi_region, REPEATS), 1);
	PAPI_hl_stop();

	must(phipmu_regions_open("instructions,branches"), "phipmu_regions_open");
	must(phipmu_region_begin("solve") ?: phipmu_region_end("solve"), "a region");
	report("region", measure(one_region, REPEATS), 1);
	measure_regions("regions-100", MAX_REGIONS / 10);
	measure_regions("regions-1000", MAX_REGIONS);
	sem_init(&has_begun, 0, 0);
	measure_threads("threads-272", 272);
	measure_threads("threads-2720", 2720);
	/* PAPI would write its report. */
	_exit(EXIT_SUCCESS);
}
