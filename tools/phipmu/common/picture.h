/* SPDX-License-Identifier: GPL-2.0 */
/* Has another program draw a picture. */
#ifndef PHIPMU_COMMON_PICTURE_H
#define PHIPMU_COMMON_PICTURE_H

#include "process.h"

/* A nameless file for what that program is to read. */
FILE *picture_input(void);

/* Closes @input. Returns the status of @command, which is EXIT_NOT_FOUND if it is missing. */
int picture_draw(const char *const *command, FILE *input, FILE *out);

/* A picture_input() that begins a script for an SVG picture of that many pixels. */
FILE *gnuplot_begin(int width, int height);
/* What goes between double quotes, so that it stays text. */
void gnuplot_text(FILE *script, const char *text, bool is_tic);
/* Dies if it fails. */
void gnuplot_draw(FILE *script, FILE *out);

#endif
