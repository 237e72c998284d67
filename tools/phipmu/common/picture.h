/* SPDX-License-Identifier: GPL-2.0 */
/* Has another program draw a picture on standard output. */
#ifndef PHIPMU_COMMON_PICTURE_H
#define PHIPMU_COMMON_PICTURE_H

#include "process.h"

/* A nameless file for what that program is to read. */
FILE *picture_input(void);

/* Closes @input. Returns the status of @command, which is EXIT_NOT_FOUND if it is missing. */
int picture_draw(const char *const *command, FILE *input);

#endif
