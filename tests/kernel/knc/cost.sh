#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The hot paths, in MSR accesses and guest instructions, beside the kernel's own driver.
. "$(dirname "$0")/../../harness/lib/tap.sh"

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT

# measure NAME PHIVM-OPTION...
measure() {
	name=$1
	shift
	"$PHIVM" --cpu knc --smp 1 --kernel "$PHIVM_KERNEL" --add "$SUITE/kernel/knc/hot-paths" \
		--set meter=on --trace "$results/$name.trace" "$@" -- \
		sh -c 'dmesg | grep Perf; hot-paths' \
		>"$results/$name" 2>&1
	echo "status $?" >>"$results/$name"
}

# msr_accesses NAME MARK OPERATION: from one OPERATION to the next, after that mark.
# The median leaves out those with a timer tick.
msr_accesses() {
	awk -v wanted="$2" -v boundary="$3" '
		$2 == boundary && counting { print accesses }
		$2 == "mark" { inside = $4 == wanted; counting = 0 }
		$2 == boundary { accesses = 0; counting = inside }
		$2 ~ /^(rd|wr)msr$/ && $3 ~ /^0x2.$/ { accesses++ }' "$results/$1.trace" |
		sort -n | awk '{ all[NR] = $0 } END { print all[int((NR + 1) / 2)] }'
}

per_sample() {
	msr_accesses "$1" 0x1 pmi
}

per_switch() {
	msr_accesses "$1" 0x2 mark
}

# instructions NAME sample|switch
instructions() {
	awk -v path="$2" '$1 == path { print $2 }' "$results/$1"
}

# expect_fewer WHAT OURS THEIRS
expect_fewer() {
	echo "$1: $2, with phi_pmu=off $3"
	expect_between "$2" 1 $(($3 - 1))
}

phi_pmu_off_gives_the_kernels_own_behaviour_back() {
	expect_match "$(cat "$results/ours")" "Knights Corner"
	expect_match "$(cat "$results/ours")" "^status 0$"
	expect_match "$(cat "$results/theirs")" "Events: (knc|no) PMU driver"
	expect_no_match "$(cat "$results/theirs")" "Knights Corner"
}

a_sample_takes_at_most_five_msr_accesses() {
	expect_between "$(per_sample ours)" 1 5
}

a_sample_costs_less_than_before() {
	need own-knc-driver
	expect_fewer "MSR accesses" "$(per_sample ours)" "$(per_sample theirs)"
	expect_fewer instructions "$(instructions ours sample)" "$(instructions theirs sample)"
}

a_switch_with_two_events_costs_less_than_before() {
	need own-knc-driver
	expect_fewer "MSR accesses" "$(per_switch ours)" "$(per_switch theirs)"
	expect_fewer instructions "$(instructions ours switch)" "$(instructions theirs switch)"
}

the_global_control_is_never_read() {
	expect_match "$(grep -m 1 ' 0x2f ' "$results/ours.trace")" wrmsr
	expect_equal "$(grep -c 'rdmsr 0x2f ' "$results/ours.trace")" 0
}

measure ours --strict
measure theirs --append phi_pmu=off
run_tests phi_pmu_off_gives_the_kernels_own_behaviour_back \
	a_sample_takes_at_most_five_msr_accesses a_sample_costs_less_than_before \
	a_switch_with_two_events_costs_less_than_before the_global_control_is_never_read
