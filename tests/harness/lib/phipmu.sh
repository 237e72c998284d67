# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# For every test of phipmu: finds one that starts, and reads its output.

# shellcheck disable=SC2034 # for the tests
PARANOID=/proc/sys/kernel/perf_event_paranoid

# Debian's glibc does not start on a 2.6 kernel.
phipmu --version >/dev/null 2>&1 || PATH=$TEST_DIR/../../bin/card:$PATH

# field FILE METRIC BOX COLUMN, from "stat --format csv"
field() {
	awk -F, -v metric="$2" -v box="$3" -v name="$4" '
		NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) column = i }
		$3 == metric && $4 == box { print $column }' "$1"
}

# value FILE METRIC [BOX]
value() {
	field "$1" "$2" "${3-total}" value
}

# expect_near ACTUAL EXPECTED PERCENT
expect_near() {
	expect_between "$1" "$(awk "BEGIN { printf \"%f\", $2 * (1 - $3 / 100) }")" \
		"$(awk "BEGIN { printf \"%f\", $2 * (1 + $3 / 100) }")"
}

# expect_finding STATUS CHECK MESSAGE-REGEX [FIX-REGEX], in the $output of "phipmu doctor"
expect_finding() {
	# shellcheck disable=SC2154 # expect_status sets it
	finding=$(printf '%s\n' "$output" | grep -E -A1 "^$1 +$2 .*$3") ||
		fail "no '$1 $2 $3' in: $output"
	[ $# = 3 ] || expect_match "$finding" "^ +fix: .*$4"
}

# with_setting FILE VALUE: until the test ends.
with_setting() {
	# shellcheck disable=SC2064 # the value of now
	trap "echo $(cat "$1") >$1" EXIT
	echo "$2" >"$1"
}
