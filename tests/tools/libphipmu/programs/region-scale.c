// SPDX-License-Identifier: GPL-2.0
/*
 * usage: region-scale together|in-turn THREADS
 *
 * Threads that live together name four regions each, and those that live in turn share one.
 * Prints the report, and on standard error the library's basic blocks and the heap's bytes
 * at the report. The library is built with -fsanitize-coverage=trace-pc, and this is not.
 */
#include <err.h>
#include <inttypes.h>
#include <malloc.h>
#include <phipmu.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define STACK_SIZE (64 * 1024)

static uint64_t blocks;
static pthread_barrier_t all_have_counted;

void __sanitizer_cov_trace_pc(void)
{
	__atomic_add_fetch(&blocks, 1, __ATOMIC_RELAXED);
}

static void *pass_through(void *name)
{
	if (phipmu_region_begin(name) || phipmu_region_end(name))
		errx(1, "%s", phipmu_error());
	return NULL;
}

static void *name_four_regions(void *number)
{
	char name[64];

	for (int i = 0; i < 4; i++) {
		snprintf(name, sizeof(name), "thread-%ld-step-%d", (long)number, i);
		pass_through(name);
	}
	pthread_barrier_wait(&all_have_counted);
	return NULL;
}

static void run_threads(long count, long at_once, void *(*run)(void *), void *name)
{
	pthread_t *threads = calloc(at_once, sizeof(*threads));
	pthread_attr_t attributes;

	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	pthread_barrier_init(&all_have_counted, NULL, at_once);
	for (; count > 0; count -= at_once) {
		for (long i = 0; i < at_once; i++) {
			if (pthread_create(&threads[i], &attributes, run, name ?: (void *)i))
				errx(2, "no thread");
		}
		for (long i = 0; i < at_once; i++)
			pthread_join(threads[i], NULL);
	}
	free(threads);
}

static int measure_heap(const struct phipmu_region *region, void *bytes)
{
	struct mallinfo2 heap = mallinfo2();

	(void)region;
	*(size_t *)bytes = heap.uordblks + heap.hblkhd;
	return 1;
}

int main(int argc, char **argv)
{
	size_t bytes;

	if (argc != 3)
		errx(2, "usage: region-scale together|in-turn THREADS");
	if (phipmu_regions_open(NULL))
		errx(1, "%s", phipmu_error());
	if (!strcmp(argv[1], "together"))
		run_threads(atol(argv[2]), atol(argv[2]), name_four_regions, NULL);
	else
		run_threads(atol(argv[2]), 1, pass_through, "task");
	if (phipmu_regions_report(stdout) || phipmu_regions_visit(measure_heap, &bytes) != 1)
		errx(1, "%s", phipmu_error());
	phipmu_regions_close();
	fprintf(stderr, "%" PRIu64 " %zu\n", blocks, bytes);
	return 0;
}
