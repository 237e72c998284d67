/* SPDX-License-Identifier: GPL-2.0 */
/* What the tests of the Knights Landing core PMU share. */
#ifndef TESTS_KNL_H
#define TESTS_KNL_H

#include "event.h"
#include "machine.h"
#include "workload.h"

#define MSR_SELECT(n)		(0x186 + (n))
#define SELECT_CODE		0xffffULL
#define SELECT_EDGE		(1ULL << 18)
#define SELECT_ENABLE		(1ULL << 22)

#define MSR_OFFCORE_0		0x1a6
#define MSR_OFFCORE_1		0x1a7
#define OFFCORE_0		0x01b7
#define OFFCORE_1		0x02b7

/* An offcore value is a request and a response. */
#define READS			0x1ULL
#define RFOS			0x2ULL
#define PARTIAL_WRITES		0x100ULL
#define FULL_STREAMING_STORES	0x800ULL
#define PART_STREAMING_STORES	0x4000ULL
#define ANY_REQUEST		0x8000ULL
#define ANY_RESPONSE		0x10000ULL
#define FROM_MCDRAM		0x180600000ULL
#define FROM_DDR		0x181800000ULL
#define OUTSTANDING		0x4000000000ULL

/* Four times the L2, so that three quarters of the lines miss at least. */
#define STREAM_BYTES		(4 * MIB)
#define STREAM_LINES		(STREAM_BYTES / LINE_BYTES)

/* What a test's own code and stack add to a count. */
#define STRAY_EVENTS		1000

/* For scattered_read() and scattered_write(). */
#define EXPECT_STREAM(seen)								\
	do {										\
		if (on_model())								\
			EXPECT_BETWEEN(STREAM_LINES * 3 / 4, STREAM_LINES + STRAY_EVENTS, seen); \
		else									\
			EXPECT_ROUGHLY(STREAM_LINES, seen);				\
	} while (0)
#define EXPECT_NO_STREAM(seen)	EXPECT_BETWEEN(0, STRAY_EVENTS, seen)

struct perf_event_attr offcore_event(uint64_t config, uint64_t value);

/*
 * Nanoseconds for which the event was enabled and had no counter. Linux 3.10
 * also adds a moment here whenever another event is opened on the same CPU.
 */
uint64_t time_waited(int fd);

/* How many counts the model adds for each event; 1 on hardware. */
uint64_t count_scale(void);

#endif
