// SPDX-License-Identifier: GPL-2.0
/* Rank n calls its region n + 1 times, and rank 1 is slow in it. */
#include <mpi.h>
#include <phipmu.h>
#include <unistd.h>

#define SLOW_RANK	1
#define DELAY_US	500000

int main(int argc, char **argv)
{
	int rank;

	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	for (int call = 0; call <= rank; call++) {
		phipmu_region_begin("step");
		usleep(rank == SLOW_RANK ? DELAY_US : 0);
		phipmu_region_end("step");
	}
	return MPI_Finalize();
}
