/* SPDX-License-Identifier: GPL-2.0 */
/* For the programs that "phipmu place" runs, in any of the three languages. */
#ifndef PAGES_H
#define PAGES_H

#include <stddef.h>

/*
 * Touches it, and reads it that often: in order if "stream" is in its name. Then prints
 * the name, and the percent of its pages on each of 8 nodes.
 */
void use_array(const char *name, void *array, size_t bytes, int passes);

#endif
