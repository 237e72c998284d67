#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A locked-down kernel takes no physical address from its command line.

. "$(dirname "$0")/../../harness/lib/tap.sh"

the_ecam_window_is_refused() {
	grep -q 'phi_uncore.ecam=.*lockdown=' /proc/cmdline || skip "needs ecam= and lockdown="
	expect_match "$(dmesg)" 'ecam=0xb0000000 refused: the kernel is locked down'
	expect_match "$(dmesg)" 'Xeon Phi uncore: 42 of 66 boxes'
}

run_tests the_ecam_window_is_refused
