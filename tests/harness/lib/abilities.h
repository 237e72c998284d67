/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel under test can do. A test asks for one of these, never for a version. */
#ifndef TESTS_ABILITIES_H
#define TESTS_ABILITIES_H

#include <stdbool.h>

struct ability {
	const char *name;
	bool (*probe)(void);
	const char *meaning;
};

/* Ends with an empty one. */
extern const struct ability abilities[];

/* From $KERNEL_ABILITIES, which tests/run sets, or else by probing. Exits on an unknown name. */
bool kernel_has(const char *name);

#endif
