/* SPDX-License-Identifier: GPL-2.0 */
/* These tests write registers behind the kernel's back, so they skip on hardware. */
#ifndef TESTS_MODEL_FIXTURE_H
#define TESTS_MODEL_FIXTURE_H

#include "harness.h"
#include "registers.h"

FIXTURE(model) {};

FIXTURE_SETUP(model)
{
	SKIP_UNLESS_MODEL();
	take_cpu(0);
}

FIXTURE_TEARDOWN(model) {}

#endif
