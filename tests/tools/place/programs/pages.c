// SPDX-License-Identifier: GPL-2.0
#include <linux/mempolicy.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "pages.h"
#include "workload.h"

#define MAX_NODES 8

void use_array(const char *name, void *array, size_t bytes, int passes)
{
	size_t pages[MAX_NODES] = { 0 };
	char *memory = array;
	int node;

	for (size_t at = 0; at < bytes; at += PAGE_BYTES) {
		memory[at] = 1;
		if (!syscall(SYS_get_mempolicy, &node, NULL, 0, memory + at, MPOL_F_NODE | MPOL_F_ADDR))
			pages[node]++;
	}
	while (passes--)
		(strstr(name, "stream") ? stream_read : scattered_read)(array, bytes);
	printf("%s", name);
	for (node = 0; node < MAX_NODES; node++)
		printf(" %zu", (100 * pages[node] + bytes / PAGE_BYTES / 2) / (bytes / PAGE_BYTES));
	printf("\n");
	fflush(stdout);
}
