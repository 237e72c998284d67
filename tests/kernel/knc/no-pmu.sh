#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A Knights Corner whose PMU registers fault, as under an emulator that lacks them.
. "$(dirname "$0")/../../harness/lib/tap.sh"

the_driver_says_so_and_stands_back() {
	[ "${PHIVM_FAULTS-}" = msr-fault=0x28 ] || skip "needs the model's msr-fault"
	expect_match "$(dmesg | grep Perf)" "Knights Corner's PMU registers fault"
	expect_match "$(dmesg)" "software events only"
	[ ! -e /sys/bus/event_source/devices/cpu ] || fail "a PMU was registered"
}

run_tests the_driver_says_so_and_stands_back
