#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154
#
# stat where only a kernel can tell: hotplug, groups, permissions and mounts.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

export CPU_1=/sys/devices/system/cpu/cpu1/online

need_hotplug() {
	need_model
	trap 'grep -q 1 $CPU_1 || echo 1 >$CPU_1' EXIT
}

# expect_counted_after COMMAND. The pause lets a slow guest's phipmu hear of the CPU.
expect_counted_after() {
	phipmu stat -a -e '{instructions:u,branches:u}' -f csv -o out -- \
		sh -c "$1; sleep 0.5; taskset -c 1 workload loop 40000000"
	expect_between "$(value out branches:u)" 40000000 42000000
	expect_equal "$(field out branches:u total scaled)" 1
}

a_cpu_that_goes_and_comes_back_is_counted() {
	need_hotplug
	expect_counted_after "echo 0 >$CPU_1; echo 1 >$CPU_1"
}

a_cpu_that_was_offline_at_the_start_is_counted() {
	need_hotplug
	echo 0 >$CPU_1
	expect_counted_after "echo 1 >$CPU_1"
}

a_cpu_that_stays_offline_leaves_no_mark() {
	need_hotplug
	phipmu stat -a -e branches:u -I 200 -f csv -o out -- sh -c "echo 0 >$CPU_1; sleep 1"
	expect_equal "$(field out branches:u total scaled | tail -n 1)" 0
}

what_came_while_it_was_stopped_is_marked() {
	need_hotplug
	phipmu stat -a -e branches:u -f csv -o out -- sh -c 'kill -STOP $PPID
		echo 0 >$CPU_1; echo 1 >$CPU_1; taskset -c 1 workload loop 4000000; kill -CONT $PPID'
	expect_equal "$(field out branches:u total scaled)" 1
}

hotplug_during_the_start_is_no_error() {
	need_hotplug
	until [ -e enough ]; do
		echo 0 >$CPU_1
		echo 1 >$CPU_1
	done &
	for _ in 1 2 3 4 5 6; do
		phipmu stat -a -e '{cycles,instructions},branches' -o out -- true || touch failed
	done
	touch enough
	wait
	[ ! -e failed ]
}

# The model takes two cycles for an instruction.
a_group_is_counted_over_the_same_time() {
	need_model
	phipmu stat -e '{cycles,instructions}' -e branches,branch-misses,r0204 -f csv -o out -- \
		workload loop 40000000
	expect_equal "$(field out cycles total counted)" "$(field out instructions total counted)"
	expect_near "$(value out cycles)" "2 * $(value out instructions)" 1
}

a_group_that_is_too_large_is_refused() {
	need_model
	expect_status 1 phipmu stat -e '{branches,branch-misses,r0204}' -- true
	expect_match "$output" 'r0204 does not fit on the counters'
}

a_user_gets_a_mark_for_user_mode() {
	need_model
	with_setting $PARANOID 2
	as-user 'phipmu stat -e instructions -f csv -- true' >out
	expect_equal "$(field out instructions total user_only)" 1
}

a_file_that_cannot_be_replaced_is_written_in_place() {
	need_model
	mkdir -m 755 closed
	mkdir -m 1777 sticky
	for file in closed/out sticky/out; do
		seq 1000 >$file
		chmod 666 $file
		as-user "phipmu stat -e instructions:u -f csv -o $PWD/$file -- true"
		expect_equal "$(wc -l <$file) $(stat -c %u $file)" '2 0'
	done
	# Linux 3.10 binds nothing that is in its first file system.
	mount -t tmpfs none closed
	touch closed/out mounted
	mount --bind closed/out mounted
	trap 'umount mounted closed' EXIT
	phipmu stat -e instructions:u --json -o mounted -- true
	expect_match "$(cat closed/out)" '^\{"group"'
	expect_equal "$(echo ./*/* mounted*)" './closed/out ./sticky/out mounted'
}

a_read_only_file_is_kept() {
	need_model
	mkdir -m 777 open
	echo old >open/out
	expect_status 1 as-user "phipmu stat -e instructions:u -f prometheus -o $PWD/open/out -- true"
	expect_equal "$(cat open/*)" old
}

run_tests a_cpu_that_goes_and_comes_back_is_counted a_cpu_that_was_offline_at_the_start_is_counted \
	a_cpu_that_stays_offline_leaves_no_mark what_came_while_it_was_stopped_is_marked \
	hotplug_during_the_start_is_no_error a_group_is_counted_over_the_same_time \
	a_group_that_is_too_large_is_refused a_user_gets_a_mark_for_user_mode \
	a_file_that_cannot_be_replaced_is_written_in_place a_read_only_file_is_kept
