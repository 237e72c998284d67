// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "machine.h"
#include "meter.h"

static int compare(const void *left, const void *right)
{
	const uint64_t *a = left, *b = right;

	return (*a > *b) - (*a < *b);
}

static uint64_t median(uint64_t *values, int count)
{
	qsort(values, count, sizeof(*values), compare);
	return values[count / 2];
}

static __attribute__((__noipa__)) struct cost gross_cost(void (*operation)(void), int repeats)
{
	uint64_t instructions[repeats], accesses[repeats];

	for (int i = 0; i < repeats; i++) {
		uint64_t accesses_before = model_meter(METER_ACCESSES);
		uint64_t instructions_before = model_meter(METER_INSTRUCTIONS);

		operation();
		instructions[i] = model_meter(METER_INSTRUCTIONS) - instructions_before;
		accesses[i] = model_meter(METER_ACCESSES) - accesses_before;
	}
	return (struct cost){ median(instructions, repeats), median(accesses, repeats) };
}

static void nothing(void)
{
}

struct cost measure(void (*operation)(void), int repeats)
{
	struct cost cost;

	if (!model_has_setting("meter=on"))
		errx(EXIT_FAILURE, "needs phivm --set meter=on");
	cost = gross_cost(operation, repeats);
	cost.instructions -= gross_cost(nothing, 9).instructions;
	return cost;
}

void report(const char *name, struct cost cost, int parts)
{
	printf("%s %.1f %.1f\n", name, cost.instructions / parts, cost.accesses / parts);
	fflush(stdout);
}

int must(int result, const char *what)
{
	if (result < 0)
		errx(EXIT_FAILURE, "%s: %s", what, strerror(-result));
	return result;
}
