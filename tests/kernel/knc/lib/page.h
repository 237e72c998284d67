/* SPDX-License-Identifier: GPL-2.0 */
/* An event's mapping: the first page, for RDPMC, and the samples after it. */
#ifndef TESTS_KNC_PAGE_H
#define TESTS_KNC_PAGE_H

#include <linux/perf_event.h>
#include <stdbool.h>
#include <stdint.h>

/* The kernel writes to the page from interrupts, on the same CPU. */
static inline void reread_page(void)
{
	asm volatile("" : : : "memory");
}

struct samples {
	uint64_t total;
	uint64_t in_kernel;
	/* With an address of the known loop in run_enabled(). */
	uint64_t in_loop;
	/* The sum of their periods. */
	uint64_t events;
	/* Those that came after the kernel had throttled the event. */
	uint64_t after_throttling;
};

/* Exits if the event cannot be mapped. There is room for 2,000 samples. */
struct perf_event_mmap_page *page_map(int fd);

bool page_allows_rdpmc(const struct perf_event_mmap_page *page);

/* The count, by the protocol of perf_event_open(2). False if not on a counter. */
bool page_read(const struct perf_event_mmap_page *page, uint64_t *count);

/* For events whose sample_type is this. */
#define SAMPLE_FIELDS (PERF_SAMPLE_IP | PERF_SAMPLE_PERIOD)
struct samples page_samples(const struct perf_event_mmap_page *page);

#endif
