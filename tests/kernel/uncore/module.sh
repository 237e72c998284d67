#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Loading and unloading, with and without MMCONFIG.

. "$(dirname "$0")/../../harness/lib/tap.sh"

PMUS=/sys/bus/event_source/devices
ECAM=0xb0000000

need_module() {
	need_model
	[ "$PHIVM_KERNEL" != "${PHIVM_KERNEL#modular}" ] || skip "needs --kernel modular"
}

count_boxes() {
	find $PMUS/ -name 'uncore_*' ! -name 'uncore_mc_*' | wc -l
}

reload() {
	rmmod phi_uncore
	dmesg -c >/dev/null
	modprobe phi_uncore "$@"
}

# expect_refusal ADDRESS REASON
expect_refusal() {
	reload "ecam=$1"
	expect_equal "$(count_boxes)" 42
	expect_match "$(dmesg)" "ecam=$1 refused: $2"
}

an_open_event_keeps_the_module() {
	need_module
	expect_status 1 "$TEST_DIR/scenario" run rmmod phi_uncore
	expect_match "$output" "^rmmod: "
	expect_equal "$(count_boxes)" 42
}

unloading_leaves_nothing() {
	need_module
	rmmod phi_uncore
	expect_equal "$(find $PMUS/ -name '*uncore*')" ""
	expect_no_match "$(cat /proc/timer_list)" poll_counters
	[ ! -e /sys/kernel/phi_uncore ] || fail "its directory is left"
	modprobe phi_uncore
}

intel_uncore_stands_back() {
	need_module
	rmmod phi_uncore
	expect_status 1 modprobe intel-uncore
	expect_match "$output" "No such device"
	modprobe phi_uncore
}

the_right_ecam_window_brings_the_memory_boxes() {
	need_module
	reload ecam=$ECAM
	expect_equal "$(count_boxes)" 66
	"$TEST_DIR/scenario" all-boxes
}

a_wrong_ecam_window_is_refused() {
	need_module
	expect_refusal 0xb0100000 "the devices' IDs are not there"
	expect_refusal 0xb0008000 "it is not a multiple of 1 MiB"
	expect_refusal 0x10000000 "it is RAM"
	expect_refusal 0xfffffffffff00000 "it is beyond the physical address space"
}

run_tests an_open_event_keeps_the_module unloading_leaves_nothing intel_uncore_stands_back \
	the_right_ecam_window_brings_the_memory_boxes a_wrong_ecam_window_is_refused
