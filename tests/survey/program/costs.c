// SPDX-License-Identifier: GPL-2.0
/* What reading a counter takes, which no model can tell. */
#include <sys/mman.h>
#include <unistd.h>

#include "event.h"
#include "survey.h"

#define TIMED_CALLS 1000

static void print_read_cost(const char *name, int fd)
{
	uint64_t start = __builtin_ia32_rdtsc();
	struct event_count count;
	int error = fd < 0 ? fd : 0;

	for (int i = 0; i < TIMED_CALLS && !error; i++)
		error = event_read(fd, &count);
	fail_with(error);
	tell((__builtin_ia32_rdtsc() - start) / TIMED_CALLS, "TSC ticks per read() of %s", name);
}

static void print_box_cost(const char *name, const char *pmu)
{
	struct perf_event_attr attr;
	int fd = event_parse(&attr, pmu, "event=0");

	attr.disabled = 0;
	fd = fd ?: event_open(&attr, -1, 0, -1);
	print_read_cost(name, fd);
	close(fd);
}

static void print_core_costs(void)
{
	struct perf_event_mmap_page *page;
	struct perf_event_attr attr;
	uint64_t start;
	int fd;

	event_init(&attr, PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
	attr.disabled = 0;
	fd = event_open(&attr, 0, -1, -1);
	print_read_cost("a core event", fd);
	page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, fd, 0);
	if (page != MAP_FAILED && page->index && (page->cap_user_rdpmc || page->cap_bit0)) {
		uint32_t counter = page->index - 1;

		start = __builtin_ia32_rdtsc();
		for (int i = 0; i < TIMED_CALLS; i++)
			asm volatile("rdpmc" : : "c" (counter) : "eax", "edx");
		tell((__builtin_ia32_rdtsc() - start) / TIMED_CALLS, "TSC ticks per RDPMC");
	}
	close(fd);
}

void survey_costs(void)
{
	if (cpu_is_knl()) {
		print_box_cost("a CHA event", "uncore_cha_0");
		print_box_cost("an EDC event", "uncore_edc_eclk_0");
	}
	print_core_costs();
}
