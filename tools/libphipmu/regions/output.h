/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The report that $PHIPMU_OUTPUT asks for. */
#ifndef PHIPMU_REGIONS_OUTPUT_H
#define PHIPMU_REGIONS_OUTPUT_H

#include "results.h"

enum phi_format { PHI_TABLE, PHI_CSV, PHI_JSON };

/* By @word, or without one by the extension of @path, which may be NULL too. Or an error. */
int phi_choose_format(const char *word, const char *path);

/* @sum is what phi_collect() gives. */
int phi_print_results(FILE *out, enum phi_format format, const struct phi_plan *plan,
		      const struct phi_rows *sum);

#endif
