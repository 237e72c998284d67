#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The suite's own runner must not turn a broken test into a pass.
. "$(dirname "$0")/../lib/tap.sh"

# verdict STATUS LAST-LINE SCRIPT [PLAN-LINE]: runs SCRIPT as the only test of a copy of the suite.
verdict() {
	mkdir -p tests/sample
	ln -sfn "$PROJECT/tools" tools
	for part in run run-suite write-report runner lib bin Makefile; do
		cp -r "$PROJECT/tests/$part" tests
	done
	printf '[sample]\nhost = sample.sh\n%s\n' "${4-}" >tests/sample/plan.ini
	printf '#!/bin/sh\n%s\n' "$3" >tests/sample/sample.sh
	chmod +x tests/sample/sample.sh
	expect_status "$1" env TESTS_OBJECTS="$PWD/objects" tests/run
	expect_equal "$(echo "$output" | tail -n 1)" "$2"
}

only_an_expected_skip_passes() {
	skips='echo 1..2; echo ok 1 first; echo "ok 2 second # SKIP no reason"'
	verdict 1 '1 passed, 1 failed, 0 skipped' "$skips"
	verdict 1 '1 passed, 1 failed, 0 skipped' "$skips" 'may-skip = 2.6.*:sample.sh:second'
	verdict 0 '1 passed, 0 failed, 1 skipped' "$skips" 'may-skip = 6.*:sample.sh:second'
}

a_program_that_breaks_off_fails() {
	verdict 1 '1 passed, 1 failed, 0 skipped' 'echo 1..2; echo ok 1 first'
	verdict 1 '1 passed, 1 failed, 0 skipped' 'echo 1..1; echo ok 1 first; kill -SEGV $$'
	verdict 1 '0 passed, 1 failed, 0 skipped' 'true'
}

a_failed_command_ends_a_shell_test() {
	verdict 1 '0 passed, 1 failed, 0 skipped' \
		". '$PROJECT/tests/lib/tap.sh'; sample() { false; true; }; run_tests sample"
}

# shellcheck disable=SC2016 # for the sample to expand
a_sanitizers_report_fails_a_program_that_passed() {
	verdict 1 '1 passed, 1 failed, 0 skipped' \
		'echo 1..1; echo ok 1 first; echo planted >"${ASAN_OPTIONS#log_path=}.1"'
	expect_match "$output" '^# planted$'
}

run_tests only_an_expected_skip_passes a_program_that_breaks_off_fails \
	a_failed_command_ends_a_shell_test a_sanitizers_report_fails_a_program_that_passed
