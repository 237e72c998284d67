/* SPDX-License-Identifier: GPL-2.0 */
/* TEST_F(knc, ...) runs on CPU 0 of a Knights Corner that has both counters free. */
#ifndef TESTS_KNC_FIXTURE_H
#define TESTS_KNC_FIXTURE_H

#include <errno.h>

#include "harness.h"
#include "knc.h"

FIXTURE(knc) {};

FIXTURE_SETUP(knc)
{
	SKIP_UNLESS(cpu_is_knc(), "needs Knights Corner");
	SKIP_UNLESS(!watchdog_is_on(), "needs both counters: set kernel.nmi_watchdog to 0");
	ASSERT_EQ(0, pin_to_cpu(0));
}

FIXTURE_TEARDOWN(knc)
{
}

/* Exact on the model. On silicon each interrupt adds a little, so allow 1 %. */
#define EXPECT_COUNT(value, expected)						\
	do {									\
		uint64_t exact = (expected), slack = on_model() ? 0 : exact / 100;	\
										\
		EXPECT_BETWEEN(exact - slack, exact + slack, value);		\
	} while (0)

#endif
