#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# 68 CPUs and 66 boxes.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

examines_every_cpu_and_box() {
	need_model
	expect_status 0 phipmu doctor
	expect_finding ok chip '68 CPUs'
	expect_finding ok uncore 'all 66 boxes'
}

counts_on_every_cpu_and_box() {
	need_model
	boxes=$(printf '%s/event=0/,' cha edc_eclk edc_uclk imc imc_uclk m2pcie irp pcu ubox)
	phipmu stat -a -f csv -o out -e "branches:u,$boxes" -- taskset -c 67 workload loop 5000000
	expect_equal "$(awk -F, '$4 ~ /^uncore_/ && $5 > 0' out | wc -l)" 66
	expect_near "$(value out branches:u)" 5000000 5
}

run_tests examines_every_cpu_and_box counts_on_every_cpu_and_box
