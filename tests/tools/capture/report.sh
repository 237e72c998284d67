#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# phipmu report on captures, which needs no Xeon Phi.
. "$(dirname "$0")/../../harness/lib/tap.sh"

VERSION_1=$TEST_DIR/data/version-1.capture

made_up() {
	"$TEST_DIR/lib/made-up-capture" "$1" >"$2"
}

text_gives_period_jitter_gaps_and_percentiles() {
	made_up 1000 file
	report=$(phipmu report file | tr -s ' ')
	expect_match "$report" '^ 7 1001 1.0 1050.0 990.0 10.0 1 50.0 complete$'
	expect_match "$report" '^uncore_cha_0 [^ ]* 3146970( 3000.00){6}$'
	expect_match "$report" '^uncore_cha_1 [^ ]* 49500 47.19 0.00 0.00 0.00 1000.00 1000.00$'
	expect_equal "$(echo "$report" | grep '^gap')" 'gap on CPU 7 at 500.0 us for 50.0 us'
}

csv_has_a_row_for_each_box_and_interval() {
	made_up 1000 file
	phipmu report file --format CSV >rows
	expect_equal "$(wc -l <rows)" 2001
	expect_equal "$(sed -n 3p rows)" '1000.0,990.0,0,7,uncore_cha_1,uncore_cha/event=0x11/,990,'
	expect_equal "$(grep -c '^[^,]*,[^,]*,1,' rows)" 2
}

json_is_whole_and_keeps_text_as_text() {
	made_up 1000 file
	expect_equal "$(phipmu report --format json file | jq -c '(.capture.host, (.streams[0] |
		.gaps, .intervals[1], (.intervals | length), .summary.columns[1].per_us.p99)) |
		walk(if type == "number" then . + 0 else . end)' |
		tr '\n' ' ')" '"\"><x" [[499990,50000]] [1990,1010,3030,0] 1000 1000 '
}

svg_is_a_picture_with_a_row_for_each_box() {
	phipmu report --format svg "$VERSION_1" >picture.svg
	xmllint --noout picture.svg
	expect_equal "$(grep -c '>uncore_cha_[012] *<' picture.svg)" 3
}

svg_without_gnuplot_says_what_to_install() {
	expect_status 1 env PATH=/absent "$(command -v phipmu)" report --format svg "$VERSION_1"
	expect_match "$output" 'gnuplot; install it'
}

svg_on_a_full_disk_fails() {
	# shellcheck disable=SC2016
	expect_status 1 sh -c 'phipmu report --format svg "$0" >/dev/full' "$VERSION_1"
	expect_match "$output" 'No space left'
}

one_record_gives_no_count_rather_than_zero() {
	made_up 0 file
	expect_match "$(phipmu report file)" '^uncore_cha_0 [^0-9]*0x11/( +-){7}$'
	expect_equal "$(phipmu report --format json file |
		jq -c '.streams[0].summary | [.jitter_ns, .columns[0].total]')" '[null,null]'
}

an_early_end_is_told_beside_csv() {
	made_up 3 file
	expect_equal "$(phipmu report --format csv file 2>&1 >/dev/null)" ''
	sed -i '2s/"complete"/"interrupted"/' file
	expect_match "$(phipmu report --format csv file 2>&1 >/dev/null)" 'CPU 7: interrupted'
}

a_version_1_file_opens_whole() {
	phipmu report --format csv "$VERSION_1" | sed '1s/,name$//; 2,$s/,$//' |
		cmp - "$TEST_DIR/data/version-1.csv"
}

a_version_2_file_opens_whole() {
	phipmu report --format csv "$TEST_DIR/data/version-2.capture" |
		cmp - "$TEST_DIR/data/version-2.csv"
}

# shellcheck disable=SC1003,SC2016
names_are_in_every_report_and_stay_text() {
	name='=größe `touch ran` '"'"'%s<&#x;,\"\\'
	"$TEST_DIR/lib/made-up-capture" 3 "$name" RxR_Occupancy.IRQ >file
	name=$(jq -rn "\"$name\"")
	expect_match "$(phipmu report file)" '^uncore_cha_1 .* RxR_Occupancy.IRQ$'
	expect_match "$(phipmu report --format csv file)" ',2970,"'\''=größe .*,""\\"$'
	expect_equal "$(phipmu report --format json file | jq -r '.streams[0].summary.columns[0].name')" \
		"$name"
	phipmu report --format svg file >picture.svg
	xmllint --xpath 'string(/)' picture.svg | grep -qF "uncore_cha_0 ${name%%&*}"
	[ ! -e ran ]
}

# refused MESSAGE: the capture comes from standard input.
refused() {
	cat >damaged
	expect_status 1 phipmu report damaged
	expect_match "$output" "^phipmu report: damaged $1"
}

a_cut_off_file_is_refused_wherever_it_ends() {
	made_up 3 file
	size=$(wc -c <file)
	for length in $(seq 15 7 "$((size - 1))") $((size - 24)) $((size - 1)); do
		head -c "$length" file | refused 'is cut off'
	done
}

a_damaged_file_is_refused_with_the_cause() {
	made_up 3 file
	: | refused 'is not a capture'
	sed '1s/1/3/' file | refused 'is a capture of version 3'
	sed 's/$/\r/' file | refused 'was copied as text'
	sed '2s/2000000/0/' file | refused 'has a damaged header'
	sed "2s/uncore_cha_1/'; system 'id/" file | refused 'has a damaged header'
	cat file file | refused 'is too long'
	{ head -c -24 file && head -c 24 /dev/zero; } | refused 'is damaged: time runs backwards'
}

a_flipped_bit_is_noticed_wherever_it_is() {
	"$TEST_DIR/lib/made-up-capture" 3 name >file
	size=$(wc -c <file)
	# The host's name, a count in each record, and the checksum itself.
	for offset in 30 $((size - 92)) $((size - 60)) $((size - 44)) $((size - 5)) $((size - 1)); do
		perl -0777 -pe "vec(\$_, 8 * $offset, 1) ^= 1" file | refused 'is damaged: its checksum'
	done
	head -c -4 file | refused 'is cut off'
}

a_file_size_limit_is_told() {
	made_up 1000 file
	for format in csv svg; do
		# shellcheck disable=SC2016
		expect_status 1 sh -c 'ulimit -f 1; phipmu report --format $0 file >out' $format
		expect_match "$output" 'File too large'
	done
}

peak_kib() {
	/usr/bin/time -o peak -f %M phipmu report --format "$1" "$2" >/dev/null
	cat peak
}

ten_times_the_records_take_no_more_memory() {
	made_up 20000 short
	made_up 200000 long
	for format in text csv json; do
		# The longer file is 4,200 KiB longer; the margin is for address randomisation.
		expect_between "$(peak_kib $format long)" 0 $(($(peak_kib $format short) + 512))
	done
}

run_tests \
	text_gives_period_jitter_gaps_and_percentiles \
	csv_has_a_row_for_each_box_and_interval \
	json_is_whole_and_keeps_text_as_text \
	svg_is_a_picture_with_a_row_for_each_box \
	svg_without_gnuplot_says_what_to_install \
	svg_on_a_full_disk_fails \
	one_record_gives_no_count_rather_than_zero \
	an_early_end_is_told_beside_csv \
	a_version_1_file_opens_whole \
	a_version_2_file_opens_whole \
	names_are_in_every_report_and_stay_text \
	a_flipped_bit_is_noticed_wherever_it_is \
	a_file_size_limit_is_told \
	a_cut_off_file_is_refused_wherever_it_ends \
	a_damaged_file_is_refused_with_the_cause \
	ten_times_the_records_take_no_more_memory
