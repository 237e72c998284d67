#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The other groups of Knights Landing, in flat mode.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

# The model's latencies are 220 cycles for MCDRAM and 180 for DDR.
tells_mcdram_from_ddr_without_root() {
	need_model
	with_setting $PARANOID 2
	as-user 'phipmu stat -g offcore -f csv -- workload read mcdram 4 20' >mcdram
	expect_between "$(value mcdram mcdram_share)" 0.95 1
	expect_near "$(value mcdram read_latency)" 220 1
	as-user 'phipmu stat -g offcore -- sh -c "workload read ddr 4 20; :"' >ddr
	expect_match "$(cat ddr)" '^# offcore: .* user mode only$'
	# The kernel may have put some of the program's own pages in MCDRAM.
	expect_match "$(cat ddr)" '^ddr_share +~(1.0000|0.999[0-9])$'
	expect_match "$(cat ddr)" '^read_latency +~(180.0|179.9)[0-9]* +cycles$'
}

shows_an_even_load_on_38_chas() {
	need_model
	phipmu stat -g cha -f csv -o out -- workload read any 4 8
	expect_equal "$(grep -c ',cha_share,uncore_cha_' out)" 38
	expect_near "$(value out cha_share uncore_cha_37)" '1 / 38' 5
	expect_near "$(value out cha_queue_wait)" 20 5
}

counts_events_by_the_kernels_names_at_intervals() {
	need_model
	# shellcheck disable=SC2016 # for the inner shell
	phipmu stat -e uncore_imc/cas_count_read/ -I 50 -f csv -o out -- sh -c '
		. "$TEST_DIR/../../harness/lib/tap.sh"
		workload read ddr 4 4
		wait_until awk "/total/ { n++ } END { exit n < 2 }" out'
	expect_equal "$(grep -c '^time' out)" 1
	expect_between "$(value out uncore_imc/cas_count_read/ | awk '{ sum += $1 } END { print sum }')" \
		$((4 * 65536)) $((400 * 65536))
}

says_what_the_uncore_needs() {
	need_model
	with_setting $PARANOID 2
	expect_status 1 as-user 'phipmu stat -g mem -- true'
	expect_match "$output" 'perf_event_paranoid is 2. .*needs root, or a level of 0'
}

run_tests tells_mcdram_from_ddr_without_root shows_an_even_load_on_38_chas \
	counts_events_by_the_kernels_names_at_intervals says_what_the_uncore_needs
