#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# phipmu report --format perfetto, from made-up captures and timelines.
. "$(dirname "$0")/../../harness/lib/tap.sh"

capture() {
	"$PROJECT/tests/tools/capture/lib/made-up-capture" "$@"
}

# The capture's host and counter: it starts at tick 5000, and has 2000 in a microsecond.
timeline() {
	printf '%s\n' '{"format": "phipmu-timeline", "version": 1, "tsc_khz": 1999000, "start_tsc": 3000, "pid": 9, "host": "\"><x", "rank": 4}' "$@"
}

# The events that a track's steps add up to.
total_of() {
	jq --arg track "$1" '[.traceEvents[] | select(.ph == "C" and (.name | startswith($track)))] as $steps |
		[range($steps | length - 1) | $steps[.].args["per us"] * ($steps[. + 1].ts - $steps[.].ts)] |
		add | round' trace
}

each_box_has_a_track_and_each_call_a_slice() {
	capture 100 'a\"b' >boxes
	timeline '[9, 7000, 27000, "outer"]' '' '[9, 9000, 11000, "in\"ner"]' >calls
	phipmu report --format Perfetto boxes calls >trace
	expect_equal "$(jq -c '[.traceEvents[] | select(.ph == "C") | .name] | unique' trace)" \
		'["uncore_cha_0 a\"b","uncore_cha_1 a\"b"]'
	expect_equal "$(total_of uncore_cha_0) $(total_of uncore_cha_1)" '300000 4950'
	expect_equal "$(jq -c '[.traceEvents[] | select(.ph == "C")][0].ts' trace)" 2
	expect_equal "$(jq -c '[.traceEvents[] | select(.ph == "X") | [.tid, .ts, .dur, .name]]' trace)" \
		'[[9,2,10,"outer"],[9,3,1,"in\"ner"]]'
	expect_equal "$(jq -c '[.traceEvents[] | select(.ph == "M") | .args.name]' trace)" \
		'["\"><x: uncore","\"><x: rank 4"]'
}

a_million_sweeps_keep_their_totals_and_peaks() {
	capture 1000000 >boxes
	phipmu report --format perfetto boxes >trace 2>messages
	expect_match "$(cat messages)" 'the mean and the peak of 9 intervals'
	expect_between "$(wc -l <trace)" 1000 250010
	expect_between "$(total_of uncore_cha_1)" 49495000 49505000
	expect_equal "$(jq '[.traceEvents[] | select(.name | startswith("uncore_cha_1")) | .args["peak per us"]] | max' trace)" 1000
}

the_shortest_calls_give_way() {
	{ timeline '[9, 4000, 9000000, "long"]' && seq -f '[9, %.0f0, 0, "short"]' 1000 501000; } >calls
	phipmu report --format perfetto calls >trace 2>messages
	expect_match "$(cat messages)" 'the 500001 that took less than'
	expect_equal "$(jq -c '[.traceEvents[] | select(.ph == "X") | .name]' trace)" '["long"]'
}

a_killed_programs_timeline_opens_and_a_damaged_one_does_not() {
	{ timeline '[9, 7000, 27000, "whole"]' && printf '[9, 280'; } >calls
	phipmu report --format perfetto calls >trace 2>messages
	expect_match "$(cat messages) $(jq -c . trace)" 'is cut off.*"whole"'
	timeline '[9, 7000' '[9, 7000, 27000, "whole"]' >calls
	expect_status 1 phipmu report --format perfetto calls
	expect_equal "$output" 'phipmu report: calls: line 2 is damaged'
	expect_status 1 phipmu report --format perfetto messages
	expect_match "$output" 'neither a capture nor a timeline'
	expect_status 1 phipmu report calls
	expect_match "$output" 'give --format perfetto'
}

run_tests each_box_has_a_track_and_each_call_a_slice a_million_sweeps_keep_their_totals_and_peaks \
	the_shortest_calls_give_way a_killed_programs_timeline_opens_and_a_damaged_one_does_not
