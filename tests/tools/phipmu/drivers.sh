#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What doctor and stat make of each driver, on made-up machines.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

OCCUPANCY=uncore_cha_0/event=0x11,umask=0x1/
WATCHER=uncore_cha_0/event=0x1f,thresh=1/

examine() {
	output=$(faked doctor "$@") || true
}

# Its boxes are intel_uncore's.
knl_that_counts() {
	made_up_knl
	rm -r "${PHIPMU_SYSROOT:?}/sys/kernel"
	counts $TYPE_HARDWARE 4 0 100000
	counts $TYPE_RAW 0x1b7 0x18000 1
	counts $TYPE_CHA 0x111 0 50
	counts $TYPE_CHA 0x100001f 0 20
}

knows_the_core_driver_by_sysfs_or_by_its_first_aliases() {
	for case in knl:offcore_response_any_request_mcdram knc:l2_data_read_miss_mem_fill; do
		"made_up_${case%:*}"
		counts $TYPE_HARDWARE 4 0 100000
		put $PMUS/cpu/format/event config:0-7
		examine branches
		expect_finding warn kernel 'is unpatched'
		put sys/kernel/phi_pmu/chip "${case%:*}"
		examine branches
		expect_finding ok kernel 'phi-pmu driver'
		rm -r "${PHIPMU_SYSROOT:?}/sys/kernel"
		put "$PMUS/cpu/events/${case#*:}" event=0xb7
		examine branches
		expect_finding ok kernel 'phi-pmu driver'
	done
}

knows_the_uncore_driver_by_sysfs_or_by_its_first_aliases() {
	for file in sys/kernel/phi_uncore/abilities $PMUS/uncore_imc_4/events/fixed_clockticks; do
		knl_that_counts
		examine -a $OCCUPANCY
		expect_finding warn driver-conflict intel_uncore
		put "$file" ""
		examine -a $OCCUPANCY
		expect_no_match "$output" driver-conflict
	done
}

names_the_remedy_that_fits_intel_uncore() {
	knl_that_counts
	put sys/module/intel_uncore/parameters/uncore_no_discover N
	examine -a $OCCUPANCY
	expect_finding warn driver-conflict built-in initcall_blacklist=intel_uncore_init
	put sys/module/intel_uncore/initstate live
	examine -a $OCCUPANCY
	expect_finding warn driver-conflict 'the module' 'rmmod intel_uncore.*blacklist intel_uncore'
}

reads_abilities_as_whole_words_and_ignores_unknown_ones() {
	knl_that_counts
	put sys/kernel/phi_pmu/abilities 'cache-events offcore-turns not-yet-invented'
	examine offcore_rsp=0x18000
	expect_finding fail offcore 'do not work' dmesg
	put sys/kernel/phi_pmu/abilities 'not-yet-invented offcore'
	examine offcore_rsp=0x18000
	expect_finding ok offcore counted
}

wants_an_event_for_0x1f_to_watch() {
	knl_that_counts
	put $PMUS/uncore_imc_0/events/fixed_clockticks event=0xff
	examine -a "{$OCCUPANCY,$WATCHER}"
	expect_finding fail event 'puts event 0x1f on counter 0' update
	put sys/kernel/phi_uncore/abilities 'cha-filters counter0-occupancy'
	examine -a "{$OCCUPANCY,$WATCHER}"
	expect_finding ok event 'accepts .*0x1f.*only in braces'
	faked stat -e "{$OCCUPANCY,$WATCHER}" -f csv -- true | grep -q '0x1f.*,total,20,'

	for events in $WATCHER $WATCHER,$OCCUPANCY cha_1/event=0x11/,$WATCHER cha_0/event=0x13/,$WATCHER; do
		examine -a "$events"
		expect_finding fail event 'watches counter 0' 'use a group'
		expect_status 2 faked stat -e "$events" -- true
		expect_match "$output" 'must follow event 0x11 or 0x36'
	done
}

# expect_fault STATUS EVENT MESSAGE-REGEX: from doctor and stat alike, but not with our driver.
expect_fault() {
	rm -rf "${PHIPMU_SYSROOT:?}/sys/kernel"
	examine -a "$2"
	expect_finding "$1" event "$3"
	expect_status "$([ "$1" = fail ] && echo 1 || echo 0)" faked stat -e "$2" -- true
	expect_match "$output" "$3"
	put sys/kernel/phi_uncore/abilities ""
	examine -a "$2"
	expect_finding ok event accepts
	expect_status 0 faked stat -e "$2" -- true
	expect_no_match "$output" "$3"
}

doctor_and_stat_know_the_faults_of_intel_uncore() {
	knl_that_counts
	for config in 0x3135 0x3136 0x334; do
		counts $TYPE_CHA $config -1 0
	done
	counts $TYPE_IMC 0x103 0 7
	expect_fault fail knl_unc_cha0::UNC_H_TOR_INSERTS.IRQ 'would count 0.* TOR filter'
	expect_fault fail cha_0/event=0x36,umask=0x31,filter_nnm/ 'would count 0.* TOR filter'
	expect_fault warn cha_0/event=0x35,umask=0x31,filter_all_op/ 'cannot set filter_nm'
	expect_fault fail cha_0/event=0x34,umask=3/ 'would count 0.* filter of lookups'
	expect_fault warn imc_0/event=3,umask=1/ 'wrong by 2.32'
	put proc/iomem ""
	expect_fault fail imc_0/event=3,umask=1/ 'no MMCONFIG, so uncore_imc would count 0'
}

doctor_and_stat_know_the_faults_of_the_kernels_core_drivers() {
	made_up_knc
	put $PMUS/cpu/format/event config:0-7
	counts $TYPE_HARDWARE 4 0 100000
	counts $TYPE_RAW 0x200016 0 1
	examine r200016
	expect_finding fail event 'drops the any-thread bit' 'patch the kernel'
	expect_status 1 faked stat -e r200016 -- true
	expect_match "$output" 'drops the any-thread bit'

	knl_that_counts
	put $PMUS/cpu/format/offcore_rsp config1:0-63
	examine offcore_rsp=0x18000
	expect_finding warn event 'does not book the registers per tile'
	expect_status 0 faked stat -e offcore_rsp=0x18000 -- true
	expect_match "$output" 'warning: .* does not book'
}

run_tests doctor_and_stat_know_the_faults_of_the_kernels_core_drivers doctor_and_stat_know_the_faults_of_intel_uncore \
	knows_the_core_driver_by_sysfs_or_by_its_first_aliases \
	knows_the_uncore_driver_by_sysfs_or_by_its_first_aliases \
	names_the_remedy_that_fits_intel_uncore \
	reads_abilities_as_whole_words_and_ignores_unknown_ones wants_an_event_for_0x1f_to_watch
