#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What the driver says of itself in sysfs.
. "$(dirname "$0")/../../harness/lib/tap.sh"

states_its_abilities() {
	need_knl
	capture=
	[ ! -e /dev/phi_capture ] || capture=" capture"
	expect_equal "$(cat /sys/kernel/phi_uncore/abilities)" \
		"cha-filters whole-counters counter0-occupancy$capture"
}

run_tests states_its_abilities
