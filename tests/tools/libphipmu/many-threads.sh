#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/lib/regions.sh"

two_hundred_thousand_short_lives_cost_linearly() {
	expect_short_lives_linear 200000
}

run_tests two_hundred_thousand_short_lives_cost_linearly
