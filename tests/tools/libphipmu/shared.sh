#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The shared library, with libpfm4, beside OpenMP and PAPI.
. "$(dirname "$0")/../../harness/lib/tap.sh"

need_shared_library() {
	need_model
	need glibc
}

reads_for_a_fifth_of_papis_instructions() {
	need_shared_library
	"$TEST_DIR/programs/read-cost" | tee costs
	expect_between "$(awk '{ cost[NR] = $2 } END { print cost[1] / cost[2] }' costs)" 0.01 0.2
}

counts_272_openmp_threads_by_intels_names() {
	need_shared_library
	events=inst_retired:any_p,BR_INST_RETIRED.ALL_BRANCHES
	[ "$PHIVM_CPU" != knc ] || events=instructions_executed,knc::BRANCHES
	PHIPMU_EVENTS=$events OMP_NUM_THREADS=272 OMP_STACKSIZE=64K OMP_WAIT_POLICY=passive \
		"$TEST_DIR/programs/openmp" >report
	expect_match "$(cat report)" '^all +work +544 '
	# Each thread's branches give its number, and its instructions must agree.
	expect_equal "$(awk '$1 ~ /^[0-9]+$/ && $3 == 2 {
		number = int($5 / 2000)
		if ($5 - 2000 * number < 500 && int($4 / 4000) == number) print number
	}' report | sort -n)" "$(seq 272)"
}

run_tests reads_for_a_fifth_of_papis_instructions counts_272_openmp_threads_by_intels_names
