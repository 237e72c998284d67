/* SPDX-License-Identifier: GPL-2.0 */
/* Whether what is on this machine is what a perf.data was recorded from. */
#ifndef PHIPMU_REPORT_PROFILE_LOCAL_H
#define PHIPMU_REPORT_PROFILE_LOCAL_H

#include <stdbool.h>

bool recorded_here(const char *perf_data);
/* For a @file without a build ID. */
bool is_unchanged_here(const char *perf_data, const char *file);
bool is_running_kernel(const char *build_id);

#endif
