#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The roofline and the trace of a program whose regions are known.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

PHASES=$TEST_DIR/programs/phases

# point NAME MEMORY: its operations for each byte, from the table in $output
point() {
	echo "$output" | awk -v name="$1" -v memory="$2" 'index($0, name) == 1 && $(NF - 4) == memory { print $(NF - 2) }'
}

# A line has one packed operation, which is at most 16 of double precision.
regions_lie_at_their_known_intensity() {
	need_model
	expect_status 0 phipmu roofline --regions -o out.svg -- "$PHASES"
	expect_between "$(point 'from DDR' ddr)" 0.19 0.255
	expect_near "$(point 'from MCDRAM' mcdram)" 0.25 3
	expect_match "$output" '^# compute roof: 12[78][.0-9]* GFLOP/s, peak: 2 cores x 2.00 GHz x 32 a cycle$'
	expect_match "$output" '^# ddr roof: 88 GB/s, published STREAM of a 7250$'
	expect_match "$(cat out.svg)" '>from MCDRAM<'
	expect_match "$(cat out.svg)" 'mcdram 475 GB/s, published STREAM'
}

without_root_a_run_is_placed_by_its_own_requests() {
	need_model
	with_setting $PARANOID 2
	chmod 777 .
	expect_status 0 as-user "phipmu roofline --single --roof 'MCDRAM = 400' -o $PWD/out.svg -- $PHASES"
	# Twice the operations for floats, and two million more of them in "compute".
	expect_near "$(point phases mcdram)" '32 * (2 * 2097152 + 2000000) / 134217728' 35
	expect_match "$output" '^# mcdram roof: 400 GB/s, given with --roof$'
	expect_match "$output" 'lack the write-backs'
}

a_program_without_regions_is_told_so() {
	expect_status 1 phipmu roofline --regions -o out.svg -- true
	expect_match "$output" 'true reported no regions'
	expect_status 127 phipmu roofline -o out.svg -- ./nosuch
	[ ! -e out.svg ]
}

regions_and_counters_share_the_traces_clock() {
	need_model
	PHIPMU_TIMELINE=calls phipmu capture -e uncore_edc_eclk_0/event=1,umask=1/ --period 5ms \
		--duration 10s -o boxes -- "$PHASES" 2>messages || fail "$(cat messages)"
	phipmu report --format perfetto boxes calls >trace
	expect_equal "$(jq -c '[.traceEvents[] | select(.ph == "X") | .name] | group_by(.) | map(length)' trace)" \
		'[2,32,32]'
	# What the box read between the first and the last call of that region, in lines.
	expect_near "$(jq '.traceEvents as $all | [$all[] | select(.name == "from MCDRAM")] as $calls |
		[$all[] | select(.ph == "C")] as $steps | [range($steps | length - 1) |
		select($steps[.].ts >= $calls[0].ts and $steps[.].ts < $calls[-1].ts + $calls[-1].dur) |
		$steps[.].args["per us"] * ($steps[. + 1].ts - $steps[.].ts)] | add' trace)" $((32 * 65536 / 8)) 15
}

run_tests regions_lie_at_their_known_intensity without_root_a_run_is_placed_by_its_own_requests \
	a_program_without_regions_is_told_so regions_and_counters_share_the_traces_clock
