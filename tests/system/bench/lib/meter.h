/* SPDX-License-Identifier: GPL-2.0 */
/* The model's meter, which counts without the PMU that is being measured. */
#ifndef BENCH_METER_H
#define BENCH_METER_H

#include <stdint.h>

struct cost {
	double instructions;
	double accesses;
};

/*
 * What one call of @operation costs on this CPU, less the meter's own cost.
 * It is the median of @repeats calls, which leaves out those that a timer hit.
 */
struct cost measure(void (*operation)(void), int repeats);

/* Prints a row for the host's script: the cost of each of @parts equal parts. */
void report(const char *name, struct cost cost, int parts);

/* Exits unless @result, a file descriptor or a status, shows success. */
int must(int result, const char *what);

#endif
