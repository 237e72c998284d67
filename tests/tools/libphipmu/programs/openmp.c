// SPDX-License-Identifier: GPL-2.0
/* OpenMP thread n takes 2000 * (n + 1) turns of the known loop, in two parallel regions. */
#include <err.h>
#include <omp.h>
#include <phipmu.h>

#include "workload.h"

int main(void)
{
	if (phipmu_regions_open(NULL))
		errx(1, "%s", phipmu_error());
	for (int round = 0; round < 2; round++) {
#pragma omp parallel
		{
			uint64_t turns = 1000 * (omp_get_thread_num() + 1);

			if (phipmu_region_begin("work"))
				errx(1, "%s", phipmu_error());
			known_loop(turns);
			phipmu_region_end("work");
		}
	}
	return phipmu_regions_report(stdout) ? 1 : 0;
}
