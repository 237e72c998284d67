// SPDX-License-Identifier: GPL-2.0
/* With an ability, answers by its exit status. Without, prints a line for each. */
#include <stdio.h>

#include "abilities.h"

int main(int argc, char **argv)
{
	if (argc > 1)
		return !kernel_has(argv[1]);
	for (const struct ability *ability = abilities; ability->name; ability++)
		printf("%-5s %-21s %s\n", kernel_has(ability->name) ? "has" : "lacks",
		       ability->name, ability->meaning);
	return 0;
}
