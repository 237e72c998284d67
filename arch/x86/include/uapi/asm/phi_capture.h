/* SPDX-License-Identifier: GPL-2.0 WITH Linux-syscall-note */
/*
 * /dev/phi_capture: polls uncore counters of Knights Landing in a burst.
 *
 * An open file is one poller. PHI_CAPTURE_SETUP claims its counters and its
 * buffer until it is closed. PHI_CAPTURE_RUN polls on the calling thread, so
 * several threads, each with a file and a CPU, can share out the boxes. read()
 * then returns the records, however the run ended, and lseek() their size. A
 * record is a 64-bit word with the TSC, and one for each event's counter.
 */
#ifndef _UAPI_ASM_X86_PHI_CAPTURE_H
#define _UAPI_ASM_X86_PHI_CAPTURE_H

#include <linux/ioctl.h>
#include <linux/types.h>

#define PHI_CAPTURE_COUNTER_BITS	48

#define PHI_CAPTURE_MAX_EVENTS		256
#define PHI_CAPTURE_MIN_PERIOD_NS	10ULL
#define PHI_CAPTURE_MAX_PERIOD_NS	10000000ULL
#define PHI_CAPTURE_MAX_DURATION_NS	10000000000ULL

/* For all pollers together. They also get no more than half of the memory. */
#define PHI_CAPTURE_MAX_BYTES		(1ULL << 30)

/* As in struct perf_event_attr. */
struct phi_capture_event {
	__u32 type;
	__u32 reserved;
	__u64 config;
	__u64 config1;
};

struct phi_capture_setup {
	__u64 events;		/* the address of an array of struct phi_capture_event */
	__u32 nr_events;
	__u32 flags;		/* 0 */
	__u64 period_ns;
	__u64 duration_ns;
	__u32 tsc_khz;		/* out */
	__u32 nr_claimed;	/* out; after an error, the index of the event at fault */
};

#define PHI_CAPTURE_IOCTL	0xbe

/*
 * EINVAL: a request past the limits, or a bad event. E2BIG: too many records.
 * ENODEV: not an uncore PMU. EBUSY: no counter is free. EEXIST: set up before.
 */
#define PHI_CAPTURE_SETUP	_IOWR(PHI_CAPTURE_IOCTL, 0x40, struct phi_capture_setup)

/*
 * Takes the TSC value at which to start: at most a second ahead, or at once if
 * it has passed. It ends early with EINTR for a signal, EIO if a register
 * fails, and EBUSY if another event needs the counter that one of these is on.
 */
#define PHI_CAPTURE_RUN		_IOW(PHI_CAPTURE_IOCTL, 0x41, __u64)

#endif
