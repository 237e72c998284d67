/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The perf_event system call. Its two structures are declared here as current
 * Linux has them, because the card's own headers lack half of their fields.
 */
#ifndef PHIPMU_PERF_H
#define PHIPMU_PERF_H

#include <linux/perf_event.h>
#include <sys/types.h>

#include "event.h"
#include "phipmu.h"

#define PHI_ATTR_DISABLED	BIT_ULL(0)
#define PHI_ATTR_INHERIT	BIT_ULL(1)
#define PHI_ATTR_PINNED		BIT_ULL(2)
#define PHI_ATTR_EXCLUDE_USER	BIT_ULL(4)
#define PHI_ATTR_EXCLUDE_KERNEL	BIT_ULL(5)
#define PHI_ATTR_ENABLE_ON_EXEC	BIT_ULL(12)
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

/* A disabled event. A core event counts user mode unless it names its levels. */
void phi_attr_init(struct phi_attr *attr, const struct phi_event *event);

/* Returns a descriptor that closes on exec, or -errno. Leaves phipmu_error() alone. */
int phi_perf_open(const struct phi_attr *attr, pid_t pid, int cpu, int group);

/* Puts into words an @error from that, for the event called @name. Returns @error. */
int phi_perf_explain(int error, const char *name);

int phi_perf_read(int fd, struct phipmu_count *count);

/* kernel.perf_event_paranoid; -ENOENT if the kernel has no perf events. */
int phi_perf_paranoid(int *level);

#endif
