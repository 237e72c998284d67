#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2154
# Profiles that are recorded and read on one machine, with no ssh and no --symbols.

. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/checks.sh"

APP=$TEST_DIR/symbols/app-dynamic

# record FILE TURNS [OPTION...]: a plain perf.data of ./app
record() {
	file=$1 turns=$2
	shift 2
	perf record -q -e cycles:u -c 100003 -o "$file" "$@" ./app split "$turns"
}

a_xeon_phi_profiles_itself() {
	echo input | phipmu profile -e cycles:u -c 100003 -o result -- sh -c "cat; $APP split 10000000" >out
	expect_equal "$(cat out)" input
	expect_split result
	expect_equal "$(find /tmp -maxdepth 1 -name 'phipmu.*')" ''
	expect_status 3 phipmu profile --local -o failed -- sh -c 'exit 3'
}

an_interrupt_keeps_the_samples() {
	mkfifo begun
	setsid phipmu profile -e cycles:u -c 100003 -o result -- \
		sh -c "$APP split 10000000; echo >begun; sleep 1000" &
	read -r _ <begun
	kill -TERM -$!
	wait $! || expect_equal $? 143
	expect_split result
}

a_plain_perf_data_finds_its_program_until_that_is_rebuilt() {
	cp "$APP" app
	record perf.data 10000000
	record without-ids.data 10000000 --no-buildid
	expect_split perf.data
	expect_split without-ids.data
	cp "$TEST_DIR/symbols/app" app
	expect_status 0 phipmu report perf.data
	expect_no_match "$output" quarter
	expect_match "$output" '/app is another build'
	expect_no_match "$(phipmu report without-ids.data)" quarter
}

the_running_kernel_gives_its_names() {
	perf record -q -e cycles:k -c 100003 -o perf.data dd if=/dev/zero of=/dev/null bs=1 count=20000 2>/dev/null
	expect_match "$(phipmu report perf.data)" '(read_zero|vfs_read) +.kernel'
}

two_profiles_show_what_changed() {
	cp "$APP" app
	record before 4000000
	mkdir other
	(cd other && cp "$APP" app && record ../after 12000000)
	table=$(phipmu report --compare before after --format csv 2>/dev/null)
	expect_match "$(echo "$table" | sed -n 2p)" ',three_quarters,app$'
	expect_between "$(cell "$table" three_quarters change)" 23000000 25000000
	expect_between "$(cell "$table" one_quarter percent)" 180 220
	perf record -q -e instructions:u -c 100003 -o third ./app split 1000000
	expect_status 1 phipmu report --compare before third
	expect_match "$output" 'third has no cycles:u'
}

a_limit_keeps_the_first_rows() {
	cp "$APP" app
	record perf.data 4000000
	expect_status 0 phipmu report --limit 1 perf.data
	expect_match "$output" three_quarters
	expect_no_match "$output" one_quarter
	expect_match "$output" '^# 1 of [0-9]+ rows'
	expect_status 2 phipmu report --limit many perf.data
}

run_tests a_xeon_phi_profiles_itself an_interrupt_keeps_the_samples \
	a_plain_perf_data_finds_its_program_until_that_is_rebuilt the_running_kernel_gives_its_names \
	two_profiles_show_what_changed a_limit_keeps_the_first_rows
