/* SPDX-License-Identifier: GPL-2.0 */
/* What the Knights Corner tests share. The numbers are not taken from the driver. */
#ifndef TESTS_KNC_H
#define TESTS_KNC_H

#include <stdbool.h>
#include <stdint.h>

#include "event.h"

#define COUNTERS		2
#define COUNTER_BITS		40
#define COUNTER_MASK		((1ULL << COUNTER_BITS) - 1)

#define MSR_COUNTER(n)		(0x20 + (n))
#define MSR_SELECT(n)		(0x28 + (n))
#define MSR_SPFLT		0x2c
#define MSR_STATUS		0x2d
#define MSR_ENABLE		0x2f

#define SELECT_CODE		0xffffULL
#define SELECT_USER		(1ULL << 16)
#define SELECT_KERNEL		(1ULL << 17)
#define SELECT_EDGE		(1ULL << 18)
#define SELECT_INTERRUPT	(1ULL << 20)
#define SELECT_ANY_THREAD	(1ULL << 21)
#define SELECT_ENABLE		(1ULL << 22)
#define SELECT_INVERT		(1ULL << 23)
#define SELECT_THRESHOLD(n)	((uint64_t)(n) << 24)

#define BRANCHES		0x0012
#define INSTRUCTIONS		0x0016
#define CYCLES			0x002a
#define L2_READ_FROM_MEMORY	0x10f6
#define L2_WRITE_FROM_MEMORY	0x10f7

#define TURNS			200000ULL
/* For events on a CPU, which also count whatever else runs there. */
#define MANY_TURNS		(100 * TURNS)
/* More than the instructions that a test spends around its loop. */
#define OVERHEAD		1000

/* A raw event in user mode: disabled, unless it is to follow a leader. */
int user_event_open(uint64_t config, int group_fd);
int user_event_open_on_cpu(uint64_t config, int cpu);

/* Runs the known loop while @fd, and with it its group, is enabled. */
void run_enabled(int fd, uint64_t turns);

/* What TURNS turns add to @fd, without the cost of starting and stopping @leader. */
uint64_t loop_count(int leader, int fd);

int unknown_nmis_logged(void);

bool watchdog_is_on(void);

#endif
