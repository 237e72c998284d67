# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# TAP for shell tests. A test is a function named for its behaviour:
#
#	. "$(dirname "$0")/../../harness/lib/tap.sh"
#	counts_a_loop() { need perf; expect_equal "$(...)" 42; }
#	run_tests counts_a_loop
#
# Each runs in a subshell under "set -e", in an empty directory of its own.
# Its output is shown as TAP comments.

# The directory of the test script, for its data files.
TEST_DIR=$(cd "$(dirname "$0")" && pwd)
export TEST_DIR

KSFT_SKIP=4

fail() {
	echo "$*" >&2
	exit 1
}

skip() {
	echo "$*" >"$tap_scratch/skip"
	exit $KSFT_SKIP
}

need_model() {
	[ -n "${PHIVM_CPU-}" ] || skip "needs the virtual Xeon Phi"
}

# need ABILITY. tests/run knows these words, and accepts the skip if the kernel does lack it.
need() {
	kernel_has "$1" || skip "needs the kernel's $1"
}

kernel_has() {
	tap_actual=0
	kernel-has "$1" || tap_actual=$?
	[ $tap_actual -le 1 ] || fail "cannot tell whether the kernel has $1"
	return $tap_actual
}

cpu_model() {
	awk -F': ' '/^cpu family/ { family = $2 } /^model\t/ { print family "/" $2; exit }' \
		/proc/cpuinfo
}

need_knl() {
	case $(cpu_model) in
	6/87 | 6/133) ;;
	*) skip "needs Knights Landing or Knights Mill" ;;
	esac
}

need_knc() {
	[ "$(cpu_model)" = 11/1 ] || skip "needs Knights Corner"
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
	[ "$1" = "$2" ] || fail "got '$1', expected '$2'"
}

# expect_between ACTUAL LOWEST HIGHEST
expect_between() {
	awk 'BEGIN { exit !(ARGV[1] ~ /^[0-9.]+$/ && ARGV[1] + 0 >= ARGV[2] + 0 &&
			    ARGV[1] + 0 <= ARGV[3] + 0) }' "$1" "$2" "$3" ||
		fail "got '$1', expected $2 to $3"
}

# expect_roughly ACTUAL EXPECTED: bounds.h gives the reasons.
expect_roughly() {
	expect_between "$1" $(($2 * 70 / 100)) $(($2 * 135 / 100))
}

# expect_match TEXT EXTENDED-REGEX
expect_match() {
	printf '%s\n' "$1" | grep -Eq -- "$2" || fail "no '$2' in: $1"
}

# expect_no_match TEXT EXTENDED-REGEX
expect_no_match() {
	tap_actual=0
	printf '%s\n' "$1" | grep -Eq -- "$2" || tap_actual=$?
	[ $tap_actual != 0 ] || fail "unexpected '$2' in: $1"
	[ $tap_actual = 1 ] || fail "grep cannot look for '$2'"
}

# expect_status STATUS COMMAND...: also leaves all its output in $output.
expect_status() {
	tap_expected=$1 tap_actual=0
	shift
	output=$("$@" 2>&1) || tap_actual=$?
	[ "$tap_actual" = "$tap_expected" ] ||
		fail "status $tap_actual, expected $tap_expected, from $*: $output"
}

# wait_until COMMAND...: the limit is there to end a hang, not to judge speed.
wait_until() {
	for _ in $(seq 750); do
		! "$@" || return 0
		sleep 0.2
	done
	fail "gave up waiting for: $*"
}

run_tests() {
	tap_number=0 tap_status=0
	echo "TAP version 13"
	echo "1..$#"
	for tap_test; do
		tap_number=$((tap_number + 1))
		tap_scratch=$(mktemp -d) && mkdir "$tap_scratch/work" || exit
		chmod 755 "$tap_scratch"
		# Not part of an "if" or a list, where the shell would ignore "set -e".
		(
			set -e
			cd "$tap_scratch/work"
			"$tap_test"
		) >"$tap_scratch/log" 2>&1
		tap_result=$?
		awk '{ print "# " $0 }' "$tap_scratch/log"
		if [ $tap_result = 0 ]; then
			echo "ok $tap_number $tap_test"
		elif [ $tap_result = $KSFT_SKIP ] && [ -f "$tap_scratch/skip" ]; then
			echo "ok $tap_number $tap_test # SKIP $(cat "$tap_scratch/skip")"
		else
			echo "not ok $tap_number $tap_test"
			tap_status=1
		fi
		rm -rf "$tap_scratch"
	done
	return $tap_status
}
