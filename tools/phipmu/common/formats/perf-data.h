/* SPDX-License-Identifier: GPL-2.0 */
/* What the header of a perf.data says of the file as a whole. */
#ifndef PHIPMU_COMMON_FORMATS_PERF_DATA_H
#define PHIPMU_COMMON_FORMATS_PERF_DATA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool is_perf_data(const char *path);

/*
 * Whether perf finished the file, and all of it is there. perf itself reads one
 * that lacks its tail without complaint, and without event names and build IDs.
 */
bool perf_data_is_whole(const char *path);

/* The name of the machine that recorded it. False if it does not say. */
bool perf_data_host(const char *path, char *host, size_t size);

/* The period of that event, if its samples do not carry one; or else 0. */
uint64_t perf_data_fixed_period(const char *path, size_t index);

#endif
