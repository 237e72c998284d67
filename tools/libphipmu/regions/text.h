/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What the reports of regions share. */
#ifndef PHIPMU_REGIONS_TEXT_H
#define PHIPMU_REGIONS_TEXT_H

#include <stdio.h>

/*
 * A name that fits on its line: control characters, and bytes that are not UTF-8, are
 * written as \xNN. Returns its width in characters. With no @out, it only measures.
 */
int phi_print_name(FILE *out, const char *name);

int phi_flush_report(FILE *out);

#endif
