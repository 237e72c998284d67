/* SPDX-License-Identifier: GPL-2.0 */
/* The samples of an event. */
#ifndef TESTS_MODEL_SAMPLES_H
#define TESTS_MODEL_SAMPLES_H

#include <sys/mman.h>

#include "event.h"
#include "registers.h"

#define PERIOD 10000

static inline struct perf_event_mmap_page *map_samples(int fd)
{
	return mmap(NULL, 9 * PAGE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
}

#endif
