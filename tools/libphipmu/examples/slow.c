// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The slow program of the manual's walk-through. With an argument, it is the mended one.
 *
 *	cc -O2 -g slow.c $(pkg-config --cflags --libs phipmu)
 */
#include <phipmu.h>
#include <stdio.h>

#define SIDE	1024
#define PASSES	4

static double matrix[SIDE][SIDE];

static void fill(void)
{
	for (int row = 0; row < SIDE; row++)
		for (int column = 0; column < SIDE; column++)
			matrix[row][column] = row + column;
}

static double sum(int by_rows)
{
	double total = 0;

	for (int i = 0; i < SIDE; i++)
		for (int j = 0; j < SIDE; j++)
			total += by_rows ? matrix[i][j] : matrix[j][i];
	return total;
}

int main(int argc, char **argv)
{
	double total = 0;

	phipmu_region_begin("fill");
	fill();
	phipmu_region_end("fill");
	for (int pass = 0; pass < PASSES; pass++) {
		phipmu_region_begin("sum");
		total += sum(argc > 1);
		phipmu_region_end("sum");
	}
	printf("%s: %.0f\n", argv[0], total);
	return 0;
}
