#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Regions that the environment sets up, from C, C++, Fortran and LIKWID's markers.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

PATH=$TEST_DIR/programs:$PATH
STREAMED=$((32 * 4 << 20))

# cell FILE REGION METRIC [COLUMN], for all threads
cell() {
	awk -F, -v region="$2" -v metric="$3" -v name="${4-value}" '
		NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
		$1 == region && $3 == "all" && $at["metric"] == metric { print $at[name]; exit }' "$1"
}

a_region_gets_its_calls_metrics_and_bandwidth() {
	need_model
	PHIPMU_GROUP=flops,mem PHIPMU_OUTPUT=out.csv phases
	expect_equal "$(cell out.csv 'from DDR' ddr_read calls) $(cell out.csv compute packed_uops calls)" '32 2'
	expect_near "$(cell out.csv compute packed_uops)" 2000000 0.1
	expect_equal "$(cell out.csv compute double_flops kind)" upper-bound
	expect_between "$(cell out.csv 'from DDR' ddr_read)" $((STREAMED * 99 / 100)) $((STREAMED * 13 / 10))
	expect_near "$(cell out.csv 'from MCDRAM' mcdram_read)" $STREAMED 3
	expect_between "$(cell out.csv 'from DDR' mcdram_read)" 0 $((STREAMED / 50))
	expect_near "$(cell out.csv 'from DDR' ddr_read per_second)" \
		"$(cell out.csv 'from DDR' ddr_read) / $(cell out.csv 'from DDR' ddr_read seconds)" 0.01
	expect_equal "$(grep -c '^compute,0,[0-9]*,1,.*,packed_uops,100000' out.csv)" 2
}

without_root_bandwidth_is_absent_and_the_table_says_why() {
	need_model
	with_setting $PARANOID 2
	expect_status 0 as-user "PHIPMU_GROUP=flops,mem $TEST_DIR/programs/phases"
	expect_match "$output" '^compute: [0-9.]+ s, 2 calls in 2 threads$'
	expect_match "$output" '^ +double_flops +<=3200[0-9]{4} +flops +<=[0-9.]+ GFLOP/s$'
	expect_no_match "$output" ddr_read
	expect_match "$output" '^# some metrics are left out: .*paranoid'
}

a_program_runs_on_after_a_wrong_setting() {
	expect_status 0 env PHIPMU_GROUP=nosuch phases
	expect_match "$output" "^libphipmu: .*no group 'nosuch'"
	expect_equal "$(echo "$output" | wc -l)" 1
	expect_status 0 env PHIPMU_GROUP=flops PHIPMU_OUTPUT=nowhere/out phases
	expect_match "$output" '^libphipmu: .*nowhere/out'
	expect_equal "$(phases 2>&1)" ''
}

an_exception_ends_the_regions_that_it_leaves() {
	PHIPMU_OUTPUT=out.csv scopes
	expect_equal "$(awk -F, '$7 == "cycles" { print $1, $4 }' out.csv | xargs)" \
		'outer 10 outer/inner 10 after 5'
}

fortran_has_regions() {
	need_model
	expect_status 0 env PHIPMU_OUTPUT=out.csv loop
	expect_match "$output" never
	expect_equal "$(cell out.csv loop branches calls)" 3
	expect_near "$(cell out.csv loop branches)" 300000 1
}

likwids_markers_only_relink() {
	need_model
	export PHIPMU_GROUP=BRANCH PHIPMU_OUTPUT=out.csv OMP_WAIT_POLICY=passive
	markers >got
	expect_near "$(cell out.csv first branches)" 600000 1
	expect_near "$(cell out.csv second branches)" 1000000 1
	expect_equal "$(cut -d' ' -f1 got)" 1
	expect_near "$(cut -d' ' -f2 got)" 500000 1
	markers-fortran
	expect_near "$(cell out.csv loop branches)" 100000 1
	unset PHIPMU_GROUP PHIPMU_OUTPUT
	expect_equal "$(markers 2>&1)" '0 0'
}

run_tests a_region_gets_its_calls_metrics_and_bandwidth \
	without_root_bandwidth_is_absent_and_the_table_says_why a_program_runs_on_after_a_wrong_setting \
	an_exception_ends_the_regions_that_it_leaves fortran_has_regions likwids_markers_only_relink
