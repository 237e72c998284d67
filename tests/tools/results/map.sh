#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# phipmu map, on a made-up 7250.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

# cha NUMBER COLUMN... from the JSON in the file "stops"
cha() {
	number=$1
	shift
	jq -r --argjson cha "$number" '.[] | select(.cha == $cha) | .[$ARGS.positional[]]' stops --args "$@" | xargs
}

# Lines as the hash spreads them, and EXTRA more at CHA 33, which the hash gives the fewest.
measure() {
	made_up_knl
	nodes 1 16
	cores 2 8 27 37
	for box in $(seq 0 37); do
		lines=$((box >= 32 ? 96 : box % 4 < 2 ? 104 : 116))
		counts $((TYPE_CHA + box)) 0x113 0 $((lines + (box == 33 ? $1 : 0)))
		counts $((TYPE_CHA + box)) 0x111 0 1
		counts $((TYPE_CHA + box)) 0 0 1
	done
	faked stat -g cha -f "${2-json}" -o result -- true
}

shows_the_tiles_their_cpus_and_the_controllers() {
	measure 0
	phipmu map --format json >stops 2>messages
	expect_match "$(cat messages)" 'derived .* not been seen on silicon'
	expect_equal "$(cha 0 row column quadrant absent cpus)" '1 0 0 0 0-1,68-69,136-137,204-205'
	expect_equal "$(cha 3 row column quadrant cpus)" '5 3 3 4-5,72-73,140-141,208-209'
	expect_equal "$(jq '.[] | select(.absent == 1) | .cha' stops | xargs)" '2 8 27 37'
	expect_equal "$(jq -c 'group_by(.stop) | map([.[0].stop, length])' stops)" '[["CHA",38],["EDC",8],["iMC",2]]'
	expect_equal "$(phipmu map -f csv 2>/dev/null | wc -l)" 49
	expect_status 0 phipmu map
	expect_match "$output" '^\| iMC +\| CHA 24 +\| CHA 36 +# CHA 9 +\| CHA 25 +\| iMC +\|$'
	expect_match "$output" '^\| absent +\| cpu 36-37 '
	expect_match "$output" '^# which CHA a CPU has is derived'
}

the_hash_alone_makes_no_hot_spot() {
	measure 0 csv
	phipmu map -f json result >stops
	expect_equal "$(jq -c '[.[].load | select(.) | . * 1000 | round] | unique' stops)" '[1000]'
}

# Its 156 are only 1.34 times the 116 of another.
a_real_hot_spot_stands_out() {
	measure 60
	phipmu map -f json result >stops
	expect_equal "$(jq '.[] | select(.hot == 1) | .cha' stops)" 33
	expect_between "$(cha 33 load)" 1.60 1.61
	expect_equal "$(phipmu map result | grep -c '1.60 HOT')" 1
	phipmu map -f svg result >map.svg
	xmllint --noout map.svg
	expect_equal "$(grep -o '>CHA [0-9]*<' map.svg | sort -u | wc -l) $(grep -c '>1.60 HOT<' map.svg)" '38 1'
	# Only one of the first 48 shapes, which are the stops, is orange.
	expect_equal "$(grep -o "<polygon fill = 'rgb([0-9, ]*" map.svg | head -n 48 |
		awk -F'[(,]' '$2 - $4 > 100' | wc -l)" 1
}

another_machines_capture_gets_no_cpus() {
	measure 0
	"$PROJECT/tests/tools/capture/lib/made-up-capture" 2000 '<b>\"`id`' >capture
	expect_status 0 phipmu map capture
	expect_match "$output" 'another machine was measured'
	expect_no_match "$output" 'absent|cpu [0-9]'
	phipmu map -f json capture >stops
	expect_near "$(cha 0 per_second)" 3e9 0.001
	expect_equal "$(cha 0 hot) $(cha 5 load)" '1 null'
	phipmu map -f svg capture | xmllint --xpath 'string(/)' - | grep -F '<b>"`id`'
}

says_why_it_cannot_draw() {
	measure 0
	expect_status 1 phipmu map -e nosuch result
	expect_match "$output" 'no count of nosuch in the CHAs'
	made_up_knc
	expect_status 1 phipmu map
	expect_match "$output" 'only Knights Landing'
}

run_tests shows_the_tiles_their_cpus_and_the_controllers the_hash_alone_makes_no_hot_spot \
	a_real_hot_spot_stands_out another_machines_capture_gets_no_cpus says_why_it_cannot_draw
