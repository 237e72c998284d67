/* SPDX-License-Identifier: GPL-2.0 */
/* A capture in each format of "phipmu report", on standard output. */
#ifndef PHIPMU_REPORT_CAPTURE_PRINT_H
#define PHIPMU_REPORT_CAPTURE_PRINT_H

#include "summary.h"

/* @summaries has one for each stream. */
void capture_print_text(const struct capture *capture, const struct summary *summaries);
void capture_print_csv(const struct capture *capture, const struct summary *summaries);
void capture_print_json(const struct capture *capture, const struct summary *summaries);
void capture_print_heat_map(const struct capture *capture, const struct summary *summaries);

#endif
