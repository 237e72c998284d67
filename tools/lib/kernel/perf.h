/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The perf_event system call. Its two structures are declared here as current
 * Linux has them, because the card's own headers lack half of their fields.
 */
#ifndef PHI_KERNEL_PERF_H
#define PHI_KERNEL_PERF_H

#include <linux/perf_event.h>
#include <sys/types.h>

#include "events/events.h"

#define PHI_ATTR_DISABLED	BIT_ULL(0)
#define PHI_ATTR_INHERIT	BIT_ULL(1)
#define PHI_ATTR_PINNED		BIT_ULL(2)
#define PHI_ATTR_EXCLUSIVE	BIT_ULL(3)
#define PHI_ATTR_EXCLUDE_USER	BIT_ULL(4)
#define PHI_ATTR_EXCLUDE_KERNEL	BIT_ULL(5)
#define PHI_ATTR_EXCLUDE_IDLE	BIT_ULL(7)
#define PHI_ATTR_FREQUENCY	BIT_ULL(10)
#define PHI_ATTR_ENABLE_ON_EXEC	BIT_ULL(12)
#define PHI_ATTR_PRECISE(level)	((uint64_t)(level) << 15)
#define PHI_ATTR_EXCLUDE_HOST	BIT_ULL(19)
#define PHI_ATTR_EXCLUDE_GUEST	BIT_ULL(20)

/* struct perf_event_attr. Older kernels take it as long as what they do not know is 0. */
struct phi_attr {
	uint32_t type;
	uint32_t size;
	uint64_t config;
	uint64_t sample_period;
	uint64_t sample_type;
	uint64_t read_format;
	uint64_t flags;
	uint32_t wakeup_events;
	uint32_t bp_type;
	uint64_t config1;
	uint64_t config2;
	uint64_t branch_sample_type;
};

/*
 * Before Linux 3.12 bit 0 stood for both RDPMC and time. Those kernels publish
 * no index while RDPMC is forbidden, so there the bit is enough.
 */
#define PHI_CAP_BIT0		BIT_ULL(0)
#define PHI_CAP_USER_RDPMC	BIT_ULL(2)

/* The start of struct perf_event_mmap_page. */
struct phi_page {
	uint32_t version;
	uint32_t compat_version;
	uint32_t lock;
	uint32_t index;
	uint64_t offset;
	uint64_t time_enabled;
	uint64_t time_running;
	uint64_t capabilities;
	uint16_t pmc_width;
};

/* A disabled event, for counting. A core event counts user mode unless it names its levels. */
void phi_attr_init(struct phi_attr *attr, const struct phi_event *event);

/* Returns a descriptor that closes on exec, or -errno. Records no error. */
int phi_perf_open(const struct phi_attr *attr, pid_t pid, int cpu, int group);

/* Opens and closes an event: of this thread if @cpu is -1. A disabled one touches no counter. */
int phi_perf_try(const struct phi_attr *attr, int cpu);

/* Records an @error from those two, for the event called @name. Returns @error. */
int phi_perf_refused(int error, const char *name);

/* It counts nanoseconds, at every privilege level, whatever it is asked to exclude. */
static inline bool phi_is_clock(uint32_t type, uint64_t config)
{
	return type == PERF_TYPE_SOFTWARE &&
	       (config == PERF_COUNT_SW_TASK_CLOCK || config == PERF_COUNT_SW_CPU_CLOCK);
}

static inline bool phi_counts_user_only(const struct phi_attr *attr)
{
	return attr->flags & PHI_ATTR_EXCLUDE_KERNEL && !phi_is_clock(attr->type, attr->config);
}

struct phi_count {
	uint64_t value;
	uint64_t time_enabled, time_running;
};

static inline bool phi_took_turns(const struct phi_count *count)
{
	return count->time_running < count->time_enabled;
}

int phi_perf_read(int fd, struct phi_count *count);

/* kernel.perf_event_paranoid; -ENOENT if the kernel has no perf events. */
int phi_perf_paranoid(int *level);

#endif
