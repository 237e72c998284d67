// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "knc.h"
#include "page.h"
#include "workload.h"

#define SAMPLE_PAGES		16
#define RUN_ENABLED_BYTES	128

struct sample {
	struct perf_event_header header;
	uint64_t address;
	uint64_t period;
};

struct perf_event_mmap_page *page_map(int fd)
{
	/* Writable, so that the kernel does not overwrite what has not been read. */
	void *page = mmap(NULL, (1 + SAMPLE_PAGES) * PAGE_BYTES, PROT_READ | PROT_WRITE,
			  MAP_SHARED, fd, 0);

	if (page == MAP_FAILED)
		err(EXIT_FAILURE, "cannot map the event");
	return page;
}

bool page_allows_rdpmc(const struct perf_event_mmap_page *page)
{
	/* 3.10 says it with bit 0. */
	return page->cap_bit0_is_deprecated ? page->cap_user_rdpmc : page->cap_bit0;
}

static uint64_t rdpmc(uint32_t counter)
{
	uint32_t low, high;

	asm volatile("rdpmc" : "=a" (low), "=d" (high) : "c" (counter) : "memory");
	return (uint64_t)high << 32 | low;
}

bool page_read(const struct perf_event_mmap_page *page, uint64_t *count)
{
	uint32_t sequence, index;

	do {
		int unused_bits;

		sequence = page->lock;
		reread_page();
		index = page->index;
		unused_bits = 64 - page->pmc_width;
		*count = page->offset;
		if (index)
			*count += (int64_t)(rdpmc(index - 1) << unused_bits) >> unused_bits;
		reread_page();
	} while (page->lock != sequence);
	return index;
}

struct samples page_samples(const struct perf_event_mmap_page *page)
{
	const char *next = (const char *)page + PAGE_BYTES;
	const char *end = next + page->data_head;
	struct samples found = { 0 };
	bool throttled = false;

	while (next < end) {
		const struct sample *sample = (const void *)next;

		next += sample->header.size;
		throttled |= sample->header.type == PERF_RECORD_THROTTLE;
		if (sample->header.type != PERF_RECORD_SAMPLE)
			continue;
		found.total++;
		found.after_throttling += throttled;
		found.in_kernel += (sample->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) ==
				   PERF_RECORD_MISC_KERNEL;
		found.in_loop += sample->address - (uintptr_t)run_enabled < RUN_ENABLED_BYTES;
		found.events += sample->period;
	}
	return found;
}
