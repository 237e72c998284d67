// SPDX-License-Identifier: GPL-2.0
/* Written for LIKWID, and compiled with its header. Its regions overlap. */
#include <likwid-marker.h>
#include <stdio.h>

#include "workload.h"

#define TURNS 100000

int main(void)
{
	double events[4] = { 0 }, seconds;
	int size = 4, calls = 0;

	LIKWID_MARKER_INIT;
#pragma omp parallel num_threads(2)
	{
		LIKWID_MARKER_THREADINIT;
		LIKWID_MARKER_REGISTER("first");
		LIKWID_MARKER_START("first");
		known_loop(TURNS);
		LIKWID_MARKER_STOP("first");
		LIKWID_MARKER_RESET("first");

		LIKWID_MARKER_START("first");
		known_loop(TURNS);
		LIKWID_MARKER_START("second");
		known_loop(2 * TURNS);
		LIKWID_MARKER_STOP("first");
		known_loop(3 * TURNS);
		LIKWID_MARKER_STOP("second");
	}
	LIKWID_MARKER_SWITCH;
	LIKWID_MARKER_GET("second", &size, events, &seconds, &calls);
	printf("%d %.0f\n", calls, events[0]);
	LIKWID_MARKER_CLOSE;
	return 0;
}
