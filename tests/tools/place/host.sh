#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# What needs no sample, on a made-up machine: refusals, the plan's format, and many allocations.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

ALLOCATIONS=${ALLOCATIONS:-100000}
KEY=0123456789abcdef

flat_knl() {
	made_up_knl
	put sys/devices/system/cpu/online 0-3
	nodes 1 16
	counts $TYPE_RAW 0x404 0 0
}

says_why_it_cannot_help() {
	flat_knl
	expect_status 1 env FAKE_PERF_NO_PEBS=1 LD_PRELOAD="$SUITE/tools/phipmu/programs/fake-perf.so" \
		phipmu place -o plan -- touch ran
	expect_match "$output" 'no precise samples \(PEBS\)'
	nodes 1 0
	expect_status 1 faked place -o plan -- touch ran
	expect_match "$output" 'In cache mode .* set flat or hybrid mode'
	made_up_knc
	expect_status 1 faked place -o plan -- touch ran
	expect_match "$output" 'only Knights Landing'
	[ ! -e ran ] && [ ! -e plan ]
}

refuses_bad_command_lines() {
	flat_knl
	for case in '-o a:name a command' '-- true:either -o PLAN or --apply' \
		'--budget 4X -o a true:--budget cannot' '--budget 16 -o a true:64K or more' \
		'--budget -1G -o a true:--budget cannot' '-c 0 -o a true:-c cannot'; do
		# shellcheck disable=SC2086 # words
		expect_status 2 phipmu place ${case%%:*}
		expect_match "$output" "${case#*:}"
	done
}

a_mistake_in_a_plan_is_named_with_its_line() {
	flat_knl
	for case in "site 12 all|:2: a key has 16" "site $KEY|:2: after the key" \
		"site $KEY 1e30|:2: after the key" "static $KEY all|:2: a static array" \
		"budget lots|:2: the budget" "module abc|:2: a module has" "place it|:2: a line begins" \
		"site $KEY all\nsite $KEY 1M| names the site $KEY twice"; do
		printf 'phipmu-plan 1\n%b\n' "${case%|*}" >plan
		expect_status 1 phipmu place --apply plan -- touch ran
		expect_match "$output" "plan${case#*|}"
	done
	for case in 'phipmu-plan 2|newer phipmu' 'hello|is no plan' '# nothing|is empty'; do
		echo "${case%|*}" >plan
		expect_status 1 phipmu place --apply plan -- touch ran
		expect_match "$output" "${case#*|}"
	done
	[ ! -e ran ]
}

a_stored_plan_of_format_1_opens() {
	flat_knl
	expect_status 0 phipmu place --apply "$TEST_DIR/data/version-1.plan" -- true
	expect_match "$output" "of the plan's 3 sites"
}

# Leaves the most resident KiB of the tool or the program in the file COUNT.
churn() {
	expect_status 1 /usr/bin/time -o "$1" -q -f %M env LD_PRELOAD="$SUITE/tools/phipmu/programs/fake-perf.so" \
		phipmu place -o plan -- "$SUITE/tools/place/programs/churn" "$1"
	expect_match "$output" "made $1 large allocations"
}

memory_does_not_grow_with_the_allocations() {
	flat_knl
	churn 1000
	churn "$ALLOCATIONS"
	echo "$(cat 1000) KiB for 1000 allocations, $(cat "$ALLOCATIONS") KiB for $ALLOCATIONS"
	expect_between "$(cat "$ALLOCATIONS")" 1 $(($(cat 1000) + 512))
}

run_tests says_why_it_cannot_help refuses_bad_command_lines a_mistake_in_a_plan_is_named_with_its_line \
	a_stored_plan_of_format_1_opens memory_does_not_grow_with_the_allocations
