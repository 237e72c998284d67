#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The bounds that the tests use on silicon must catch a driver that is off by a factor of two.
# Here they judge the model, in a guest that is told nothing of it.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# PROGRAM:TEST, for a test of each bound.
KNL='knl/counting:all_five_count_at_once knl/counting:fixed_ones_answer_to_intels_codes
	knl/cache:generic_cache_events_count_a_stream knl/offcore:tells_mcdram_from_ddr
	knl/offcore:any_request_counts_for_a_whole_cpu knl/offcore:a_child_inherits_the_value'
KNL_UNCORE='uncore/totals:reading.one_kind_counts uncore/totals:writing.one_kind_counts'
KNC='knc/count:one_counter_is_exact knc/count:both_counters_are_exact'

# These do not get their counts from event_value(), so they are not halved.
KNL_SAMPLES='knl/pebs:a_miss_names_its_instruction knl/pebs:a_branch_names_its_instruction'
KNL_PERF=knl/commands.sh:perf_stat_counts_every_request_on_all_cpus
KNC_PERF='knc/perf.sh:instructions_and_branches_both_count knc/perf.sh:two_l2_events_take_turns'

# expect_verdicts VERDICT FOLDER TESTS PHIVM-OPTION...
expect_verdicts() {
	verdict=$1 folder=$2 tests=$3
	shift 3
	mkdir -p suite/kernel
	cp -r "$SUITE/run-suite" "$SUITE/bin" suite
	(cd "$PROJECT/tests" && cp --parents -t "$OLDPWD/suite" harness/lib/*.sh harness/lib/*.awk \
		kernel/kn?/*.sh kernel/knl/lib/*.sh)
	programs=$(for test in $tests; do echo "kernel/${test%:*}"; done | uniq)
	for program in $programs; do
		[ -e "suite/$program" ] ||
			install -D "$SUITE/$folder/${program#kernel/}" "suite/$program"
	done
	# shellcheck disable=SC2086 # the names hold no spaces
	"$PHIVM" --add suite "$@" -- env -i PATH=/bin:/usr/bin /opt/suite/run-suite $programs \
		>tap || [ $? = 1 ]
	rm -r suite
	for test in $tests; do
		program=${test%:*}
		expect_match "$(cat tap)" "^$verdict [0-9]+ ${program#*/}: .*${test#*:}[a-z_]*\$"
	done
}

true_counts_pass_on_knights_landing() {
	expect_verdicts ok kernel "$KNL $KNL_SAMPLES $KNL_PERF $KNL_UNCORE"
	expect_no_match "$(cat tap)" '^not ok'
}

true_counts_pass_in_cache_mode() {
	expect_verdicts ok kernel "$KNL_UNCORE" --memory cache
}

doubled_counts_fail_on_knights_landing() {
	expect_verdicts 'not ok' kernel "$KNL $KNL_SAMPLES $KNL_PERF $KNL_UNCORE" \
		--set core-scale=2 --set uncore-scale=2
}

halved_counts_fail_on_knights_landing() {
	expect_verdicts 'not ok' system/bounds/halved "$KNL $KNL_UNCORE"
}

true_counts_pass_on_knights_corner() {
	expect_verdicts ok kernel "$KNC $KNC_PERF" --cpu knc
}

doubled_counts_fail_on_knights_corner() {
	expect_verdicts 'not ok' kernel "$KNC $KNC_PERF" --cpu knc --set core-scale=2
}

halved_counts_fail_on_knights_corner() {
	expect_verdicts 'not ok' system/bounds/halved "$KNC" --cpu knc
}

run_tests true_counts_pass_on_knights_landing true_counts_pass_in_cache_mode \
	doubled_counts_fail_on_knights_landing halved_counts_fail_on_knights_landing \
	true_counts_pass_on_knights_corner doubled_counts_fail_on_knights_corner \
	halved_counts_fail_on_knights_corner
