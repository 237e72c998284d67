#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# How doctor reads a pasted command and other tools' registers, on made-up machines.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

knl_that_counts() {
	made_up_knl
	put sys/kernel/phi_pmu/abilities offcore
	counts $TYPE_HARDWARE 0 0 1
	counts $TYPE_HARDWARE 4 0 100000
	counts $TYPE_RAW 0x1b7 0x18000 1
	counts $TYPE_CHA 0x111 0 50
	counts $TYPE_CHA 0x100001f 0 20
}

# poke FILE OFFSET OCTAL-BYTES: in 4096 bytes of registers.
poke() {
	[ -e "$PHIPMU_SYSROOT/$1" ] || { put "$1" ""; head -c 4096 /dev/zero >"$PHIPMU_SYSROOT/$1"; }
	printf '%b' "$3" | dd of="$PHIPMU_SYSROOT/$1" bs=1 seek=$(($2)) conv=notrunc status=none
}

finds_the_events_among_any_options() {
	knl_that_counts
	for command in 'perf stat -e cycles:D ./app -e nosuch' 'perf stat -dde cycles:D ./app' \
		'OMP_NUM_THREADS=4 taskset -c 1 /usr/bin/perf --no-pager stat -r 3 -e cycles:D ./app' \
		'perf stat --pre true record -o x --event=cycles:D ./app' \
		'perf record -I -z -k mono -u root --switch-output -e cycles:D ./app' \
		'perf top -d 1 -s comm -e cycles:D'; do
		# shellcheck disable=SC2086 # its words
		output=$(faked doctor $command) || true
		expect_finding ok event 'accepts cycles:D$'
		expect_no_match "$output" '^fail +event'
	done
}

leaves_other_kinds_of_event_to_perf() {
	knl_that_counts
	put $PMUS/power/type 9
	put sys/kernel/tracing/events/sched/sched_switch/id 1
	expect_status 0 faked doctor perf stat \
		-e 'cycles,power/energy-pkg/,sched:sched_sw*,mem:0x1000:w,duration_time' ./app
	expect_equal "$(echo "$output" | grep -c "^skip .*none of the chip's counters")" 4
	expect_status 1 faked doctor perf stat -e sched:nosuch ./app
}

wants_real_braces_around_event_0x1f() {
	knl_that_counts
	events=uncore_cha_0/event=0x11,umask=1/,uncore_cha_0/event=0x1f,thresh=1/
	output=$(faked doctor perf stat -a -e "{$events}" ./app) || true
	expect_finding ok event 'accepts .*0x1f'
	expect_status 1 faked doctor perf stat -a -e $events ./app
	expect_finding fail event 'in the same braces' 'use a group'
	expect_status 1 faked doctor perf stat -a -e "{$events" ./app
	expect_finding fail event-syntax 'closing brace'
}

names_a_target_that_is_not_there() {
	knl_that_counts
	expect_status 1 faked doctor perf stat -C 0,272 -e cycles
	expect_finding fail target 'CPU 272'
	expect_status 1 faked doctor perf stat -p 12345 -e cycles
	expect_finding fail target "no process or thread '12345'"
}

mends_an_offcore_value_only_into_one_that_counts() {
	knl_that_counts
	expect_status 1 faked doctor cpu/event=0xb7,umask=3,offcore_rsp=0x58000/
	expect_finding fail offcore-value umask 'use cpu/event=0xb7,umask=0x1,offcore_rsp=0x18000/$'
	expect_status 1 faked doctor offcore_rsp=0x20008000
	expect_finding fail reserved-bit 'bit 29' 'has valid values'
}

sees_every_kind_of_box_enabled_on_any_bus() {
	knl_that_counts
	set -- 7835:0xa20 7833:0x420 7843:0xb20 7841:0x420 7817:0xd8 7814:0xd8
	for box; do
		folder=sys/bus/pci/devices/0000:7f:0$#.0
		put $folder/vendor 0x8086
		put $folder/device "0x${box%:*}"
		poke $folder/config $((${box#*:} + 4)) '\01\0\0100'
		output=$(faked doctor) || true
		expect_finding fail other-tool "of 0000:7f:0$#.0 is 0x400001$" \
			"setpci -d 8086:${box%:*} $(printf %#x $((${box#*:} + 4))).l=0$"
		shift
	done
	# They are no concern of one who counts elsewhere.
	expect_status 0 faked doctor -a cha_0/event=0x11,umask=1/

	for msr in 0x703 0x714; do
		rm -f "$PHIPMU_SYSROOT/dev/cpu/0/msr"
		poke dev/cpu/0/msr $msr '\0\0\0100'
		output=$(faked doctor) || true
		expect_finding fail other-tool "MSR $msr on CPU 0 is 0x400000" "wrmsr -a $msr 0"
	done
}

run_tests finds_the_events_among_any_options leaves_other_kinds_of_event_to_perf \
	wants_real_braces_around_event_0x1f names_a_target_that_is_not_there \
	mends_an_offcore_value_only_into_one_that_counts sees_every_kind_of_box_enabled_on_any_bus
