#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# doctor on a patched kernel, with faults that can be brought about while it runs.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

CHA_EVENT=uncore_cha_0/event=0x11,umask=0x1/

# set_msr ADDRESS OCTAL-BYTES, on the last CPU. msr-tools do not start on a 2.6 kernel.
set_msr() {
	printf '%b\0\0\0\0\0\0\0\0' "$2" | head -c 8 |
		dd of=/dev/cpu/1/msr ibs=8 obs=8 seek=$(($1)) oflag=seek_bytes conv=notrunc status=none
}

finds_nothing_wrong() {
	need_model
	expect_status 0 phipmu doctor
	expect_no_match "$output" '^(fail|warn|skip)'
	expect_finding ok kernel 'phi-pmu driver'
	expect_finding ok counters 'both'
	expect_status 0 phipmu doctor --json
	expect_match "$output" "^\\{\"host\": .*\"chip\": \"$PHIVM_CPU\", \"status\": \"ok\""
	expect_status 0 as-user 'phipmu doctor cycles,branches:u'
	expect_finding ok event 'accepts branches:u'
}

sees_a_counter_of_a_wrmsr_script_and_leaves_it_alone() {
	need_model
	select=0x187
	[ "$PHIVM_CPU" != knc ] || select=0x29
	trap 'set_msr $select ""' EXIT
	set_msr $select '\026\0\0103'
	for _ in first second; do
		expect_status 1 taskset -c 1 phipmu doctor
		expect_finding fail other-tool "MSR $select on CPU 1 is 0x430016" "wrmsr -a $select 0"
		expect_finding skip counters 'would overwrite'
	done
}

sees_another_perf_user() {
	need_model
	# Its command starts only once the events count.
	phipmu stat -a -e branches,branch-misses -- \
		sh -c ': >started; while [ -e started ]; do sleep 1; done' >/dev/null &
	trap 'rm -f started; wait' EXIT
	wait_until test -e started
	expect_status 0 phipmu doctor
	expect_finding warn perf-user "process $! \\(phipmu\\)"
	expect_finding warn counters 'take turns'
	expect_finding ok other-tool ''
}

sees_the_watchdog() {
	need_model
	need perf-watchdog
	with_setting /proc/sys/kernel/nmi_watchdog 1
	expect_status 0 phipmu doctor
	expect_finding warn watchdog 'holds' 'nmi_watchdog=0'
	expect_finding ok other-tool ''
	phipmu stat -e instructions,branches -- workload loop 20000000 >out
	expect_no_match "$(cat out)" 'not counted'
}

sees_the_paranoid_level() {
	need_model
	with_setting $PARANOID 2
	expect_status 1 as-user 'phipmu doctor cycles:k'
	expect_finding fail paranoid 'is 2, and cycles:k needs 1' 'perf_event_paranoid=1'
}

sees_resource_limits() {
	need_model
	expect_status 1 sh -c 'ulimit -n 20; phipmu doctor'
	expect_finding fail open-files 'the limit is 20' limits.conf
	expect_status 0 sh -c 'ulimit -Sn 20; phipmu doctor'
	expect_finding warn open-files 'the limit is 20' 'ulimit -n'
	with_setting /proc/sys/kernel/perf_event_mlock_kb 0
	expect_status 0 as-user 'ulimit -l 0; phipmu doctor'
	expect_finding warn locked-memory 'no RDPMC' 'ulimit -l'
}

sees_rdpmc_switched_off() {
	need_model
	# Linux 3.10 from kernel.org switches every CPU but the writer's.
	read -r shell _ </proc/self/stat
	taskset -p 1 "$shell" >/dev/null
	with_setting /sys/bus/event_source/devices/cpu/rdpmc 0
	expect_status 0 phipmu doctor
	expect_finding warn rdpmc 'not allowed' 'echo 1'
}

sees_an_event_of_the_other_chip() {
	need_model
	expect_status 1 phipmu doctor -a $CHA_EVENT
	expect_finding fail event-syntax 'a PMU of Knights Landing, not of Knights Corner'
}

sees_a_missing_a_or_slash() {
	need_model
	expect_status 1 phipmu doctor perf stat -x , -e cycles,$CHA_EVENT ls -a
	expect_finding fail system-wide '-a is missing' 'add -a'
	expect_status 0 phipmu doctor perf stat -e $CHA_EVENT ls
	expect_finding warn system-wide '-a is missing.* an older perf' 'add -a'
	expect_status 0 phipmu doctor $CHA_EVENT
	expect_finding warn system-wide 'without -a' 'perf stat -a'
	expect_status 1 phipmu doctor -a ${CHA_EVENT%/}
	expect_finding fail event-syntax 'closing slash' "use $CHA_EVENT"
	expect_status 0 phipmu doctor perf stat -a -e uncore_cha_0/event=0x11,umask=01/ true
	expect_no_match "$output" '^(fail|warn)'
}

sees_that_the_uncore_needs_privilege() {
	need_model
	with_setting $PARANOID 1
	expect_status 1 as-user "phipmu doctor -a $CHA_EVENT"
	expect_finding fail paranoid 'is 1, and .* needs 0' 'perf_event_paranoid=0'
	expect_status 0 as-user 'phipmu doctor'
	expect_finding warn paranoid 'not the uncore' 'perf_event_paranoid=0'
	echo 0 >$PARANOID
	expect_status 0 as-user "phipmu doctor -a $CHA_EVENT"
}

names_a_reserved_bit() {
	need_model
	expect_status 1 phipmu doctor cpu/event=0xb7,umask=1,offcore_rsp=0x20018000/
	expect_finding fail reserved-bit 'reserved bit 29' 'offcore_rsp=0x18000/'
	expect_status 0 phipmu doctor cpu/config=0x10000003c/
	expect_finding warn reserved-bit 'config sets reserved bit 32'
	output=$(phipmu doctor -a uncore_imc_0/config=0x80103/) || true
	expect_finding warn reserved-bit 'config sets reserved bit 19'
	expect_status 1 phipmu doctor cpu/event=0xb7,umask=1/
	expect_finding fail offcore-value 'no request bit'
	expect_status 0 phipmu doctor cpu/config=0x004301b7,config1=0x0000003F80608000/
	expect_finding ok offcore 'counted [1-9]'
}

sees_a_cha_that_a_script_has_enabled() {
	need_model
	trap 'set_msr 0xe0e ""' EXIT
	set_msr 0xe0e '\023\01\0100'
	expect_status 1 phipmu doctor -a $CHA_EVENT
	expect_finding fail other-tool 'MSR 0xe0e on CPU 0 is 0x400113'
}

sees_the_fixed_counters_that_a_collector_has_enabled() {
	need_model
	trap 'set_msr 0x38d ""' EXIT
	set_msr 0x38d '\063\03'
	expect_status 1 phipmu doctor
	expect_finding fail other-tool 'MSR 0x38d on CPU 1 is 0x333' 'wrmsr -a 0x38d 0'
}

sees_memory_boxes_that_a_collector_has_enabled_and_its_fix_frees_them() {
	need_model
	setpci -d 8086:7843 0xb24.l=0x400103
	setpci -d 8086:7835 0xa44.l=1
	expect_status 1 phipmu doctor
	expect_finding fail other-tool 'uncore_imc,.* 0xb24 of .*:08.2 is 0x400103, and 5 more'
	expect_finding fail other-tool 'uncore_edc_eclk,.* 0xa44 of .* is 0x1, and 7 more'
	echo "$output" | sed -n 's/.*if it has ended: //p' | sh
	expect_status 0 phipmu doctor
}

case ${PHIVM_CPU-} in
knc) set -- sees_an_event_of_the_other_chip ;;
*)
	set -- sees_rdpmc_switched_off sees_a_missing_a_or_slash sees_that_the_uncore_needs_privilege \
		names_a_reserved_bit sees_a_cha_that_a_script_has_enabled \
		sees_the_fixed_counters_that_a_collector_has_enabled \
		sees_memory_boxes_that_a_collector_has_enabled_and_its_fix_frees_them
	;;
esac
run_tests finds_nothing_wrong sees_a_counter_of_a_wrmsr_script_and_leaves_it_alone \
	sees_another_perf_user sees_the_watchdog sees_the_paranoid_level sees_resource_limits "$@"
