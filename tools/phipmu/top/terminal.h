/* SPDX-License-Identifier: GPL-2.0 */
/* The whole screen, and single keys. It is given back at exit, and while we are suspended. */
#ifndef PHIPMU_TOP_TERMINAL_H
#define PHIPMU_TOP_TERMINAL_H

#include <stdbool.h>

/* Without a terminal on standard output, frames simply follow one another. */
void terminal_take(void);

/* The descriptor to watch for keys, or -1. */
int terminal_keys(void);
bool terminal_read_quit(void);

int terminal_rows(void);
/* What does not fit is cut off. */
void terminal_show(const char *frame);

#endif
