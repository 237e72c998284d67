#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154
#
# stat on a made-up machine: what it opens, and how it names and marks the counts.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

machine() {
	made_up_cpu 6 87 0-1
	put sys/kernel/phi_uncore/abilities 'cha-filters counter0-occupancy'
	boxes cha 3 $TYPE_CHA
	counts $TYPE_HARDWARE 0 0 1000
	counts $TYPE_HARDWARE 1 0 500
	counts $TYPE_HARDWARE 4 0 100
	counts $TYPE_SOFTWARE 1 0 7000
	for config in 0x1 0x2 0x111 0x100001f; do
		counts_in_boxes $TYPE_CHA 3 $config 10
	done
	export FAKE_PERF_LOG="$PWD/opened"
}

# expect_groups EXPECTED OPTION...: each member as TYPE:CONFIG:CPU>LEADER.
expect_groups() {
	expected=$1
	shift
	: >opened
	faked stat -f csv -o out "$@" -- true 2>messages
	expect_equal "$(awk '{ name[$4] = $1 ":" $2 ":" $3 } $5 >= 0 { print name[$4] ">" name[$5] }' \
		opened | xargs)" "$expected"
}

braces_make_a_group_on_each_cpu_and_box() {
	machine
	expect_groups '0:1:-1>0:0:-1' -e '{cycles,instructions}' -e branches
	expect_groups '0:1:0>0:0:0 0:1:1>0:0:1 1:1:0>0:0:0 1:1:1>0:0:1' \
		-a -e 'branches,{cycles,instructions,task-clock}'
	expect_groups '102:2:0>102:1:0' -e '{cha/event=1/,cha_2/event=2/}'
	expect_groups '101:111:0>101:1:0 101:100001f:0>101:1:0' \
		-e '{cha_1/event=1/,cha_1/event=0x11,umask=1/},cha_1/event=0x1f,thresh=1/'
	expect_equal "$(cat messages)" ""
}

a_group_across_pmus_gets_a_warning() {
	machine
	expect_groups '0:1:-1>0:0:-1' -e '{cycles,cha_0/event=1/,instructions}'
	expect_match "$(cat messages)" 'warning: cycles and cha_0/event=1/ are on different PMUs'
}

an_event_may_be_in_two_groups() {
	machine
	expect_groups '0:1:-1>0:0:-1 0:4:-1>0:0:-1' -e '{cycles,instructions},{cycles,branches}'
	expect_equal "$(value out cycles) $(value out 'cycles#2')" '1000 1000'
}

user_mode_alone_is_marked_in_every_format() {
	machine
	set -- -e cycles,task-clock,cha_0/event=1/
	faked stat "$@" -f csv -o out -- true
	expect_equal "$(field out cycles total user_only)" 0
	expect_match "$(faked stat "$@" -f prometheus -- true)" '^phipmu_events\{event="cycles"\} 1000$'

	export FAKE_PERF_USER_ONLY=1
	faked stat "$@" -f csv -o out -- true
	expect_equal "$(cut -d, -f11 out | xargs)" 'user_only 1 0 0 0'
	expect_equal "$(faked stat "$@" --json -- true | jq -c '[.metrics[].user_only]')" \
		'[true,false,false,false]'
	expect_equal "$(faked stat "$@" -f prometheus -- true | grep '^phipmu_events{.*user_only')" \
		'phipmu_events{event="cycles",user_only="1"} 1000'
}

task_clock_is_in_nanoseconds() {
	machine
	set -- -e task-clock,cycles
	expect_match "$(faked stat "$@" -- true)" '^task-clock +7000 +nanoseconds$'
	expect_equal "$(faked stat "$@" -f csv -- true | cut -d, -f6 | xargs)" 'unit nanoseconds events'
	expect_match "$(faked stat "$@" -f prometheus -- true)" \
		'^phipmu_events\{event="task-clock",unit="nanoseconds"\} 7000$'
}

a_name_is_kept_in_every_format() {
	machine
	set -- -e 'cha_0/event=1,name=größe/'
	expect_equal "$(faked stat "$@" -- true | sed -n 2,3p)" \
		"$(printf 'box           größe\nuncore_cha_0     10')"
	expect_match "$(faked stat "$@" -f csv -- true)" ',total,10,.*,größe,events,'
	expect_equal "$(faked stat "$@" --json -- true | jq -r '.metrics[0].name')" größe
	expect_match "$(faked stat "$@" -f prometheus -- true)" '^phipmu_events\{.*,name="größe"\} 10$'
}

# Latin-1, an overlong slash, a surrogate and half a character, among good ones.
only_utf8_is_written() {
	machine
	event=$(printf 'cha_0/event=1,name=é\351a\300\257b\355\240\200€\342\202/')
	for format in table csv json prometheus; do
		faked stat -e "$event" -f $format -o out -- true
		iconv -f UTF-8 -t UTF-16 out >/dev/null
		expected='é?a??b???€??'
		[ $format != csv ] || expected='é\xe9a\xc0\xafb\xed\xa0\x80€\xe2\x82'
		grep -qF "$expected" out || fail "$format: $(cat out)"
	done
}

a_cpu_that_comes_online_is_counted_and_marked() {
	machine
	faked stat -a -e cycles -o out -- sh -c '
		. "$TEST_DIR/../../harness/lib/tap.sh"
		echo 0-1,5 >online && mv online "$PHIPMU_SYSROOT/sys/devices/system/cpu"
		for _ in $(seq 100); do grep -q "^0 0 5 " opened && break; sleep 0.1; done'
	# Each reading of the fake is worth 1000: one at the change, and one at the end.
	expect_match "$(cat out)" '^cycles +~5000 '
	expect_match "$(cat out)" '^# ~ may be too low: a CPU came or went'
	expect_no_match "$(cat out)" 'took turns'
}

a_counter_that_dies_unannounced_is_marked_and_opened_again() {
	made_up_cpu 6 87 0
	counts $TYPE_HARDWARE 0 0 1000 -2
	FAKE_PERF_LOG=opened faked stat -a -e cycles -f csv -o out -- true
	expect_equal "$(value out cycles)/$(field out cycles total counted)" /0
	expect_between "$(grep -c '^0 0 0 ' opened)" 2 3
}

a_cpu_that_leaves_during_the_start_is_no_error() {
	machine
	FAKE_PERF_LEAVING=0 faked stat -a -e '{cycles,instructions}' -f csv -o out -- true
	expect_equal "$(value out instructions) $(field out instructions total scaled)" '500 1'
}

run_tests braces_make_a_group_on_each_cpu_and_box a_group_across_pmus_gets_a_warning \
	an_event_may_be_in_two_groups user_mode_alone_is_marked_in_every_format \
	task_clock_is_in_nanoseconds a_name_is_kept_in_every_format only_utf8_is_written \
	a_cpu_that_comes_online_is_counted_and_marked \
	a_counter_that_dies_unannounced_is_marked_and_opened_again \
	a_cpu_that_leaves_during_the_start_is_no_error
