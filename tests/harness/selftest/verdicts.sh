#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The suite's own runner must not turn a broken test into a pass.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/sample.sh"

only_an_expected_skip_passes() {
	skips='echo 1..2; echo ok 1 first; echo "ok 2 second # SKIP no reason"'
	verdict 1 '1 passed, 1 failed, 0 skipped' "$skips"
	verdict 1 '1 passed, 1 failed, 0 skipped' "$skips" 'may-skip = sample.sh:first'
	verdict 0 '1 passed, 0 failed, 1 skipped' "$skips" 'may-skip = sample.sh:second'
}

a_program_that_breaks_off_fails() {
	verdict 1 '1 passed, 1 failed, 0 skipped' 'echo 1..2; echo ok 1 first'
	verdict 1 '1 passed, 1 failed, 0 skipped' 'echo 1..1; echo ok 1 first; kill -SEGV $$'
	verdict 1 '0 passed, 1 failed, 0 skipped' 'true'
}

a_failed_command_ends_a_shell_test() {
	verdict 1 '0 passed, 1 failed, 0 skipped' \
		". '$PROJECT/tests/harness/lib/tap.sh'; sample() { false; true; }; run_tests sample"
}

a_pattern_that_grep_refuses_proves_no_absence() {
	expect_status 1 expect_no_match text '('
}

a_host_program_that_hangs_fails() {
	verdict 1 '0 passed, 1 failed, 0 skipped' 'sleep 999' 'timeout = 1'
	expect_match "$output" '^not ok 1 sample: runs to its end$'
}

has_ended() {
	! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

ending_the_runner_ends_its_tests() {
	sample "echo \$\$ >'$PWD/pid'; exec sleep 999"
	tests/run >/dev/null &
	wait_until test -s pid
	kill $!
	wait_until has_ended "$(cat pid)"
}

an_image_is_found_from_any_directory() {
	cp "$("$PHIVM_BUILD" kernel)" image
	# shellcheck disable=SC2016 # for the sample to expand
	sample 'cd /; echo 1..1; [ ! -f "$PHIVM_KERNEL" ] || echo ok 1 found'
	expect_status 0 tests/run --kernel image
}

# shellcheck disable=SC2016 # for the sample to expand
a_sanitizers_report_is_a_failure_and_is_shown() {
	verdict 1 '1 passed, 1 failed, 0 skipped' \
		'echo 1..1; echo ok 1 first; echo planted >"${ASAN_OPTIONS#log_path=}.1"'
	expect_match "$output" '^# planted$'
	verdict 1 '0 passed, 2 failed, 0 skipped' \
		'echo 1..1; echo not ok 1 first; echo planted >"${ASAN_OPTIONS#log_path=}.1"'
	expect_match "$output" '^# planted$'
}

run_tests only_an_expected_skip_passes a_program_that_breaks_off_fails \
	a_failed_command_ends_a_shell_test a_pattern_that_grep_refuses_proves_no_absence \
	a_host_program_that_hangs_fails ending_the_runner_ends_its_tests \
	an_image_is_found_from_any_directory a_sanitizers_report_is_a_failure_and_is_shown
