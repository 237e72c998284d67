// SPDX-License-Identifier: GPL-2.0
/*
 * usage: arrays NAME:MIB:PASSES...
 *
 * Up to four arrays, each from a site of its own. With "hold MIB", it only takes up MCDRAM.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "pages.h"
#include "workload.h"

#define MAX_ARRAYS 4

int main(int argc, char **argv)
{
	struct {
		char name[32];
		size_t mib;
		int passes;
	} wanted[MAX_ARRAYS] = { 0 };
	void *arrays[MAX_ARRAYS];

	if (argc == 3 && !strcmp(argv[1], "hold")) {
		if (!memory_in(MCDRAM, atoi(argv[2]) * MIB))
			err(1, "no MCDRAM");
		close(STDOUT_FILENO);
		pause();
	}
	for (int i = 0; i < argc - 1; i++) {
		if (i == MAX_ARRAYS ||
		    sscanf(argv[i + 1], "%31[^:]:%zu:%d", wanted[i].name, &wanted[i].mib, &wanted[i].passes) != 3)
			errx(2, "'%s' is no array", argv[i + 1]);
	}
	arrays[0] = malloc(wanted[0].mib * MIB); /* first */
	arrays[1] = malloc(wanted[1].mib * MIB); /* second */
	arrays[2] = malloc(wanted[2].mib * MIB); /* third */
	arrays[3] = malloc(wanted[3].mib * MIB);
	for (int i = 0; i < argc - 1; i++)
		use_array(wanted[i].name, arrays[i], wanted[i].mib * MIB, wanted[i].passes);
	return 0;
}
