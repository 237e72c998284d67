#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# doctor on a kernel's own drivers: an unpatched kernel, or phi_pmu=off.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

KERNEL_FIX='patch the kernel'
! grep -q phi_pmu=off /proc/cmdline || KERNEL_FIX='boot without phi_pmu=off'
MCDRAM_EVENT=cpu/config=0x004301b7,config1=0x0000003F80608000/

sees_that_the_kernel_is_unpatched() {
	need_model
	output=$(phipmu doctor) || true
	expect_finding '(warn|fail)' kernel 'is unpatched' "$KERNEL_FIX"
}

sees_offcore_values_ignored_and_no_uncore() {
	need_model
	expect_status 1 phipmu doctor $MCDRAM_EVENT
	expect_finding fail offcore 'ignores their value: 0x18000 counted 0' "$KERNEL_FIX"
	expect_status 1 phipmu doctor -a uncore_cha_0/event=0x11,umask=0x1/
	expect_finding fail uncore 'no uncore PMUs' "$KERNEL_FIX"
	expect_status 1 phipmu stat -g offcore -- true
	expect_match "$output" 'ignores offcore values'
}

names_the_bits_that_mainline_refuses() {
	need_model
	expect_status 1 phipmu doctor $MCDRAM_EVENT
	expect_finding fail reserved-bit 'bits 33 and 34' 'offcore_rsp=0x3980608000'
	expect_status 0 phipmu doctor cpu/event=0xb7,umask=1,offcore_rsp=0x3980608000/
}

sees_who_has_the_boxes() {
	need_model
	expect_status 1 phipmu doctor
	if grep -qs '^intel_uncore ' /proc/modules; then
		expect_finding warn driver-conflict 'the module intel_uncore' 'rmmod intel_uncore'
	else
		expect_finding warn driver-conflict 'built-in intel_uncore' "$KERNEL_FIX"
	fi
}

sees_256_bytes_of_config_space() {
	need_model
	expect_status 0 phipmu doctor -a UNC_E_EDC_ACCESS.HIT_CLEAN
	expect_finding warn config-space '8 memory boxes have 256 bytes' "$KERNEL_FIX"
}

refuses_tor_events_but_not_those_that_count() {
	need_model
	expect_status 1 phipmu doctor -a UNC_H_TOR_INSERTS.IRQ
	expect_finding fail event 'would count 0' "$KERNEL_FIX"
	expect_status 1 phipmu stat -e UNC_H_TOR_INSERTS.IRQ -- true
	expect_match "$output" 'would count 0.* TOR filter'
	phipmu stat -e UNC_H_TOR_INSERTS.IRQ:filter_all_op=1 -f csv -o out -- phipmu doctor 0x180608000
	expect_between "$(value out UNC_H_TOR_INSERTS.IRQ:filter_all_op=1)" 1 1000000000
}

sees_debians_paranoid_level() {
	need_model
	with_setting $PARANOID 3
	expect_status 1 as-user 'phipmu doctor'
	expect_finding fail paranoid 'is 3, and this user may count nothing' 'perf_event_paranoid=2'
}

sees_a_missing_uncore_driver() {
	need_model
	rmmod intel_uncore
	expect_status 1 phipmu doctor
	expect_finding fail uncore 'no uncore PMUs' 'modprobe phi_uncore'
	expect_status 1 phipmu stat -g cha -- true
	expect_match "$output" 'no PMU uncore_cha'
}

sees_that_the_second_counter_is_dead() {
	need_model
	expect_status 1 phipmu doctor
	expect_finding fail counters '1 of the 2 counters counted 0' "$KERNEL_FIX"
}

stat_refuses_what_would_count_0() {
	need_model
	expect_status 1 phipmu stat -g cpi -- true
	expect_match "$output" 'would count 0, because .* the second counter'
	phipmu stat -e branches:u,page-faults -f csv -o out -- workload loop 1000000
	expect_near "$(value out branches:u)" 1000000 1
	# These all take turns on the first.
	expect_status 0 phipmu stat -g mem -- true
}

sees_that_mpss_forbids_rdpmc() {
	need_model
	expect_status 0 phipmu doctor
	expect_finding warn rdpmc 'not allowed' "$KERNEL_FIX"
}

set --
if [ "${PHIVM_CPU-}" = knc ]; then
	if kernel_has own-knc-driver && kernel_has rdpmc-switch; then
		set -- sees_that_the_second_counter_is_dead stat_refuses_what_would_count_0
	elif kernel_has own-knc-driver; then
		set -- sees_that_mpss_forbids_rdpmc
	fi
elif kernel_has own-knl-uncore; then
	set -- sees_who_has_the_boxes sees_256_bytes_of_config_space \
		refuses_tor_events_but_not_those_that_count
	! kernel_has strict-offcore || set -- names_the_bits_that_mainline_refuses "$@"
	case ${PHIVM_KERNEL-} in
	stock*) set -- "$@" sees_debians_paranoid_level sees_a_missing_uncore_driver ;;
	esac
elif kernel_has strict-offcore; then
	set -- names_the_bits_that_mainline_refuses
else
	set -- sees_offcore_values_ignored_and_no_uncore
fi
run_tests sees_that_the_kernel_is_unpatched "$@"
