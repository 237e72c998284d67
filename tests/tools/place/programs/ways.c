// SPDX-License-Identifier: GPL-2.0
/* A hot array in every way that C has. Each is released before the next, and "cold" stays. */
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pages.h"
#include "workload.h"

#define BYTES	(2 * MIB)
#define PASSES	8
#define MAP(bytes) mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)

static char table[BYTES];

static void use_and_free(const char *name, void *array)
{
	use_array(name, array, BYTES, PASSES);
	free(array);
}

static void *in_thread(void *unused)
{
	use_and_free("thread", malloc(BYTES));
	return unused;
}

/* One is the child's own, and it only reads the other. */
static void in_child(void)
{
	char *inherited = malloc(BYTES);

	use_array("inherited", inherited, BYTES, 0);
	if (!fork()) {
		for (int pass = 0; pass < PASSES; pass++)
			scattered_read(inherited, BYTES);
		use_and_free("child", malloc(BYTES));
		exit(0);
	}
	wait(NULL);
	free(inherited);
}

static void by_mapping(void)
{
	char *array = MAP(BYTES + MIB);

	munmap(array + BYTES, MIB);
	use_array("mmap", array, BYTES, PASSES);
	munmap(array, BYTES);
	array = mremap(MAP(PAGE_BYTES), PAGE_BYTES, BYTES, MREMAP_MAYMOVE);
	use_array("mremap", array, BYTES, PASSES);
	munmap(array, BYTES);
}

int main(void)
{
	void *cold = malloc(8 * BYTES), *aligned;
	pthread_t thread;

	/* From the heap, and back to the kernel, so that no page is in use before its array. */
	mallopt(M_MMAP_THRESHOLD, 4 * BYTES);
	use_array("cold", cold, 8 * BYTES, 1);
	use_array("static", table, BYTES, PASSES);
	use_and_free("malloc", malloc(BYTES));
	use_and_free("calloc", calloc(BYTES, 1));
	use_and_free("realloc", realloc(malloc(1), BYTES));
	use_and_free("memalign", memalign(PAGE_BYTES, BYTES));
	use_and_free("aligned_alloc", aligned_alloc(LINE_BYTES, BYTES));
	use_and_free("valloc", valloc(BYTES));
	if (!posix_memalign(&aligned, MIB, BYTES))
		use_and_free("posix_memalign", aligned);
	by_mapping();
	in_child();
	/* As a daemon does. */
	for (int fd = 3; fd < 1024; fd++)
		close(fd);
	return pthread_create(&thread, NULL, in_thread, NULL) || pthread_join(thread, NULL);
}
