// SPDX-License-Identifier: GPL-2.0
#include <fcntl.h>
#include <phipmu.h>
#include <sys/times.h>

#include "machine.h"
#include "measure.h"
#include "workload.h"

#define RUNS		5
#define FILES_TO_TRY	4096

uint64_t slack(void)
{
	return on_model() ? OVERHEAD : 10 * OVERHEAD;
}

int count_loop(struct phipmu *set, uint64_t turns, uint64_t counts[2])
{
	uint64_t before[2];
	int result = phipmu_read(set, before);

	known_loop(turns);
	result |= phipmu_read(set, counts);
	counts[0] -= before[0];
	counts[1] -= before[1];
	return result;
}

int count_loop_exactly(struct phipmu *set, uint64_t turns, uint64_t counts[2])
{
	uint64_t least[2][2] = { { UINT64_MAX, UINT64_MAX }, { UINT64_MAX, UINT64_MAX } };
	int result = 0;

	for (int run = 0; run < 2 * RUNS; run++) {
		uint64_t *best = least[run % 2];

		result |= count_loop(set, 1 + run % 2 * turns, counts);
		for (int i = 0; i < 2; i++)
			best[i] = counts[i] < best[i] ? counts[i] : best[i];
	}
	counts[0] = least[1][0] - least[0][0];
	counts[1] = least[1][1] - least[0][1];
	return result;
}

int flags_of(struct phipmu *set)
{
	struct phipmu_count counts[PHIPMU_MAX_EVENTS];

	return phipmu_read_full(set, counts) < 0 ? -1 : (int)counts[0].flags;
}

void spin_past_a_tick(void)
{
	struct tms start, now;

	times(&start);
	do {
		known_loop(TURNS);
		times(&now);
	} while (now.tms_utime + now.tms_stime < start.tms_utime + start.tms_stime + 3);
}

int open_files(void)
{
	int count = 0;

	for (int fd = 0; fd < FILES_TO_TRY; fd++)
		count += fcntl(fd, F_GETFD) >= 0;
	return count;
}
