/* SPDX-License-Identifier: GPL-2.0 */
/* phipmu report, for the result of phipmu profile. */
#ifndef PHIPMU_REPORT_PROFILE_REPORT_H
#define PHIPMU_REPORT_PROFILE_REPORT_H

#include <stdbool.h>

extern const char profile_report_help[];

int profile_report_main(int argc, char **argv);

/* A directory, or a bare perf.data. */
bool profile_is_result(const char *path);

#endif
