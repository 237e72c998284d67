// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Knights Landing's mesh. The places were measured on one part, by Horro et al. (2019). */
#include "topology.h"

#define EDC	PHI_STOP_EDC
#define IMC	PHI_STOP_IMC
#define NONE	PHI_STOP_OTHER

#define HASH_LINES	4096
#define FIRST_LATE_CHA	32

const signed char phi_mesh[PHI_MESH_ROWS][PHI_MESH_COLUMNS] = {
	{ EDC, EDC, NONE, NONE, EDC, EDC },
	{ 0, 12, NONE, NONE, 13, 29 },
	{ 4, 16, 28, 1, 17, 33 },
	{ 8, 20, 32, 5, 21, 37 },
	{ IMC, 24, 36, 9, 25, IMC },
	{ 2, 14, 26, 3, 15, 27 },
	{ 6, 18, 30, 7, 19, 31 },
	{ 10, 22, 34, 11, 23, 35 },
	{ EDC, EDC, NONE, NONE, EDC, EDC },
};

/* Each quadrant gets a quarter of the lines, and the lower two have a CHA less. */
double phi_cha_even_share(int cha)
{
	int lines = cha >= FIRST_LATE_CHA ? 96 : phi_quadrant_of(cha) < 2 ? 104 : 116;

	return (double)lines / HASH_LINES;
}
