/* SPDX-License-Identifier: GPL-2.0 */
/* The one header that a test program needs. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <kselftest_harness.h>

#include "abilities.h"
#include "bounds.h"
#include "event.h"
#include "machine.h"
#include "workload.h"

/* An emulated machine on a busy host is slow; this only has to catch hangs. */
#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 300

/* Only a set-up that has not passed keeps the test's body from running. It still is a skip. */
#define SKIP_UNLESS(condition, ...)				\
	do {							\
		if (!(condition))				\
			SKIP(_metadata->passed = 0; return,	\
			     __VA_ARGS__);			\
	} while (0)

#define SKIP_UNLESS_MODEL() SKIP_UNLESS(on_model(), "needs the virtual Xeon Phi")
#define SKIP_UNLESS_KNL() SKIP_UNLESS(cpu_is_knl(), "needs Knights Landing or Knights Mill")

/* tests/run knows these words, and accepts the skip if the kernel does lack the ability. */
#define SKIP_UNLESS_KERNEL_HAS(name) SKIP_UNLESS(kernel_has(name), "needs the kernel's %s", name)

#define EXPECT_BETWEEN(lowest, highest, seen)			\
	do {							\
		uint64_t value_ = (seen);			\
								\
		EXPECT_LE((uint64_t)(lowest), value_);		\
		EXPECT_GE((uint64_t)(highest), value_);		\
	} while (0)

#endif
