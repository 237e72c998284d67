/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Text in the program's own read-only segments. That of a library could be unloaded. */
#ifndef PHIPMU_REGIONS_LITERALS_H
#define PHIPMU_REGIONS_LITERALS_H

#include <stdbool.h>

/* It takes the loader's lock, which the other does not. */
void phi_find_literals(void);
bool phi_is_literal(const char *text);

#endif
