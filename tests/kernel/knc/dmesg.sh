#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The check that follows a reboot.
. "$(dirname "$0")/../../harness/lib/tap.sh"

one_line_names_the_chip_its_counters_and_their_width() {
	need_knc
	expect_equal "$(dmesg | grep Perf | sed 's/^\[[ 0-9.]*\] //')" \
		"Performance Events: Knights Corner, 2 counters of 40 bits, Xeon Phi PMU driver."
}

sysfs_names_the_chip_and_the_drivers_abilities() {
	need_knc
	expect_equal "$(cat /sys/kernel/phi_pmu/chip)" knc
	expect_equal "$(cat /sys/kernel/phi_pmu/abilities)" "second-counter any-thread"
}

run_tests one_line_names_the_chip_its_counters_and_their_width \
	sysfs_names_the_chip_and_the_drivers_abilities
