// SPDX-License-Identifier: GPL-2.0
/*
 * Regions in threads that follow a script, for the host and its fake perf library.
 *
 * usage: region-script table|csv SCRIPT...
 *
 * The first script is the main thread's, and each other one is a thread's. In a script, a
 * word begins a region and "." ends the innermost. "*" in the first runs the others.
 */
#include <err.h>
#include <phipmu.h>
#include <pthread.h>
#include <string.h>

#define MAX_DEPTH 16

static char **other_scripts;

static void *follow(void *script);

static void run_others(void)
{
	pthread_t thread;

	for (; *other_scripts; other_scripts++) {
		if (pthread_create(&thread, NULL, follow, *other_scripts) || pthread_join(thread, NULL))
			errx(2, "no thread");
	}
}

static void *follow(void *script)
{
	char *rest = script, *word, *open[MAX_DEPTH];
	int depth = 0, error = 0;

	while (!error && (word = strsep(&rest, " "))) {
		if (!strcmp(word, "*"))
			run_others();
		else if (!strcmp(word, "."))
			error = phipmu_region_end(open[--depth]);
		else
			error = phipmu_region_begin(open[depth++] = word);
	}
	if (error)
		errx(1, "%s", phipmu_error());
	return NULL;
}

int main(int argc, char **argv)
{
	if (argc < 3)
		errx(2, "no script");
	if (phipmu_regions_open(NULL))
		errx(1, "%s", phipmu_error());
	other_scripts = argv + 3;
	follow(argv[2]);
	if ((strcmp(argv[1], "csv") ? phipmu_regions_report : phipmu_regions_report_csv)(stdout))
		errx(1, "%s", phipmu_error());
	phipmu_regions_close();
	return 0;
}
