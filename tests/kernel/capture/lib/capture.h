/* SPDX-License-Identifier: GPL-2.0 */
/* /dev/phi_capture, as the tests use it. Errors are negative errno values. */
#ifndef TESTS_CAPTURE_H
#define TESTS_CAPTURE_H

#include <stddef.h>

#include "../../../../arch/x86/include/uapi/asm/phi_capture.h"

#define CAPTURE_DEVICE	"/dev/phi_capture"
#define CHAS		38
#define USEC		1000ULL
#define MSEC		1000000ULL
#define COUNTER_MASK	((1ULL << PHI_CAPTURE_COUNTER_BITS) - 1)

struct capture {
	int fd;
	struct phi_capture_setup setup;
	struct phi_capture_event events[PHI_CAPTURE_MAX_EVENTS];
	__u64 *records;
	size_t nr_records;
};

int capture_open(struct capture *capture, __u64 period_ns, __u64 duration_ns);
int capture_add(struct capture *capture, const char *pmu, const char *terms);
int capture_add_chas(struct capture *capture, const char *terms);
int capture_set_up(struct capture *capture);

/* Polls from now on; fetches the records; does both, even after an error. */
int capture_poll(struct capture *capture);
void capture_fetch(struct capture *capture);
int capture_run(struct capture *capture);

/* Word 0 of a record is its TSC, and word 1 its first event. */
static inline __u64 capture_word(const struct capture *capture, size_t record, size_t word)
{
	return capture->records[record * (1 + capture->setup.nr_events) + word];
}

/* What an event counted from the record before this one to this one. */
static inline __u64 capture_step(const struct capture *capture, size_t record, size_t event)
{
	return (capture_word(capture, record, 1 + event) -
		capture_word(capture, record - 1, 1 + event)) & COUNTER_MASK;
}

__u64 capture_total(const struct capture *capture, size_t event);

#endif
