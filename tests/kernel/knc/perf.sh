#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What people type into perf.
. "$(dirname "$0")/../../harness/lib/tap.sh"

READS=cpu/l2_data_read_miss_mem_fill/u
WRITES=cpu/l2_data_write_miss_mem_fill/u

# field NUMBER EVENT: from the output of "perf stat -x ,".
field() {
	awk -F, -v number="$1" -v event="$2" '$3 == event { print $number }' stat
}

instructions_and_branches_both_count() {
	need_knc
	need perf-stat
	perf stat -x , -o stat -e instructions:u,branches:u workload loop 1000000
	expect_between "$(field 1 instructions:u)" 2000000 2010000
	expect_between "$(field 1 branches:u)" 1000000 1005000
}

two_l2_events_take_turns() {
	need_knc
	need perf-stat
	perf stat -x , -o stat -e $READS,$WRITES workload scattered-write any 4 100
	expect_roughly "$(field 1 $WRITES)" $((100 * 65536))
	expect_between "$(field 5 $READS)" 10 90
	expect_between "$(field 5 $WRITES)" 10 90
}

two_l2_events_are_refused_as_a_group() {
	need_knc
	need perf-stat
	perf stat -x , -o stat -e "{$READS,$WRITES}" true
	expect_equal "$(field 1 $WRITES)" "<not supported>"
}

a_profile_on_both_counters_finds_the_hot_function() {
	need_knc
	need perf
	perf record -q -N -e instructions/period=20011/u,branches/period=10007/u \
		workload split 4000000
	perf report -q --stdio --sort symbol >profile
	awk '/three_quarters/ { print $1 + 0 }' profile >shares
	expect_equal "$(wc -l <shares)" 2
	while read -r share; do
		expect_between "$share" 72 78
	done <shares
}

run_tests instructions_and_branches_both_count two_l2_events_take_turns \
	two_l2_events_are_refused_as_a_group a_profile_on_both_counters_finds_the_hot_function
