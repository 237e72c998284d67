/* SPDX-License-Identifier: GPL-2.0 */
/* The output formats of "phipmu stat". */
#ifndef PHIPMU_STAT_PRINT_H
#define PHIPMU_STAT_PRINT_H

#include <stdio.h>

#include "reading.h"

void print_table(FILE *out, const struct reading *reading);
void print_csv(FILE *out, const struct reading *reading);
void print_json(FILE *out, const struct reading *reading);
void print_prometheus(FILE *out, const struct reading *reading);

void print_plan(const struct meter *meter);

#endif
