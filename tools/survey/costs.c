// SPDX-License-Identifier: GPL-2.0
/* What reading a counter takes, which no model can tell. */
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "kernel/perf.h"
#include "survey.h"

#define TIMED_CALLS	1000
#define PMUS		"/sys/bus/event_source/devices/"

/* Returns a running event, or a negative errno. */
static int open_event(uint32_t type, uint64_t config, pid_t pid, int cpu)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = type,
		.config = config,
		.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
	};
	int fd = syscall(SYS_perf_event_open, &attr, pid, cpu, -1, 0UL);

	return fd < 0 ? -errno : fd;
}

static void print_read_cost(const char *name, int fd)
{
	uint64_t start = __builtin_ia32_rdtsc(), count_and_times[3];
	int error = fd < 0 ? fd : 0;

	for (int i = 0; i < TIMED_CALLS && !error; i++) {
		ssize_t length = read(fd, count_and_times, sizeof(count_and_times));

		if (length <= 0)
			error = length ? -errno : -ENODATA;
	}
	fail_with(error);
	tell((__builtin_ia32_rdtsc() - start) / TIMED_CALLS, "TSC ticks per read() of %s", name);
}

static void print_box_cost(const char *name, const char *pmu, enum box_kind kind)
{
	long type = sysfs_number(pmu, "type");
	int fd = -EBUSY;

	/* The driver would reset a box that someone has programmed by hand. */
	need_idle_box(first_box(kind));
	if (give_back() != -EBUSY)
		fd = type < 0 ? -ENODEV : open_event(type, 0, -1, 0);
	print_read_cost(name, fd);
	close(fd);
}

static void print_core_costs(void)
{
	int fd = open_event(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, 0, -1);
	struct phi_page *page;
	uint64_t start;

	print_read_cost("a core event", fd);
	page = mmap(NULL, getpagesize(), PROT_READ, MAP_SHARED, fd, 0);
	if (page != MAP_FAILED && page->index &&
	    page->capabilities & (PHI_CAP_BIT0 | PHI_CAP_USER_RDPMC)) {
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
	if (chip_kind() == KNIGHTS_LANDING) {
		print_box_cost("a CHA event", PMUS "uncore_cha_0", CHA);
		print_box_cost("an EDC event", PMUS "uncore_edc_eclk_0", EDC_ECLK);
	}
	print_core_costs();
}
