#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# "make lint" checks the default kernel; this adds the newest.
. "$(dirname "$0")/../../harness/lib/tap.sh"

sparse_and_w1_are_clean_on_the_newest_kernel() {
	expect_status 0 "$PHIVM_BUILD" check-kernel newest
}

run_tests sparse_and_w1_are_clean_on_the_newest_kernel
