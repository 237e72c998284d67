#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What "dmesg | grep Perf" shows after a reboot.
. "$(dirname "$0")/../../harness/lib/tap.sh"

chip="Knights Landing"
[ "$(cpu_model)" != 6/133 ] || chip="Knights Mill"

names_the_chip_and_its_counters() {
	need_knl
	pebs=PEBS
	kernel_has pebs-format-2 || pebs="no PEBS"
	expect_match "$(dmesg | grep Perf)" \
		"Events: $chip core: 2 general and 3 fixed counters of 40 bits, $pebs, LBR\$"
}

names_the_offcore_msrs() {
	need_knl
	expect_match "$(dmesg | grep Perf)" \
		"Events: $chip offcore: MSRs 0x1a6 and 0x1a7, booked per tile\$"
}

sysfs_says_the_same() {
	need_knl
	short=knl pebs=
	[ "$chip" = "Knights Landing" ] || short=knm
	! kernel_has pebs-format-2 || pebs=" pebs"
	expect_equal "$(cat /sys/kernel/phi_pmu/chip)" $short
	expect_equal "$(cat /sys/kernel/phi_pmu/abilities)" \
		"cache-events offcore offcore-turns$pebs lbr"
}

run_tests names_the_chip_and_its_counters names_the_offcore_msrs sysfs_says_the_same
