#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/lib/knl.sh"

perf_stat_counts_past_the_end_of_the_counter() {
	need_knl
	need perf-stat
	need_model
	scale=${PHIVM_SET#*core-scale=}
	scale=${scale%% *}
	turns=$(((1 << 41) / scale))
	perf stat -x ';' -o counts -e instructions:u,branches:u workload loop $turns
	expect_between $(($(count_of instructions counts) / scale)) $((2 * turns)) $((2 * turns + 9999))
	expect_between $(($(count_of branches counts) / scale)) $turns $((turns + 9999))
}

run_tests perf_stat_counts_past_the_end_of_the_counter
