#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Each metric of the cores against a loop whose counts are known.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

DATA_TURNS=1048576 CODE_TURNS=16777216

# Prints those that are wrong. An answer of 0 allows what starting up counts.
check_run() {
	while read -r chip workload group metric tolerance answer; do
		[ "$chip $workload $group" = "$PHIVM_CPU $1 $2" ] || continue
		awk -v got="$(value out "$metric")" -v seconds="$(field out "$metric" total seconds)" \
			-v unit="$(field out "$metric" total unit)" -v N="$turns" "BEGIN {
			W = 2 + 1 / 64; C = 2 * 20 + 180 + 16 + 30 + 4 + 12 + 24 * W; D = 2 + 16 + 4 + 24 / 64
			answer = $answer
			slack = (answer ? answer : unit == \"ratio\" ? 0.1 : N) * $tolerance / 100
			if (got == \"\" || got < answer - slack || got > answer + slack)
				print \"$group $metric is\", got, \"and not\", answer }"
	done <"$TEST_DIR/data/answers"
}

every_metric_has_its_known_answer_without_root() {
	need_model
	with_setting $PARANOID 2
	awk -v chip="$PHIVM_CPU" '$1 == chip { print $2, $3 }' "$TEST_DIR/data/answers" | sort -u >runs
	expect_between "$(wc -l <runs)" 11 20
	while read -r workload group; do
		[ "$workload" = code ] && turns=$CODE_TURNS || turns=$DATA_TURNS
		as-user "$(command -v phipmu) stat -g $group -f csv -- $TEST_DIR/mix $workload $turns" \
			>out 2>messages </dev/null || fail "$(cat messages)"
		(check_run "$workload" "$group")
	done <runs >wrong
	expect_equal "$(cat wrong)" ''
}

run_tests every_metric_has_its_known_answer_without_root
