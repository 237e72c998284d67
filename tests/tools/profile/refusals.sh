#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2154
# What phipmu profile says when the card or the program is not fit.

. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/card.sh"
. "$TEST_DIR/checks.sh"

# expect_refusal REGEX ARGUMENT...
expect_refusal() {
	reason=$1
	shift
	expect_status 1 profile -o result "$@"
	expect_match "$output" "$reason"
	expect_nothing_left
}

card_says_what_it_lacks() {
	need_model
	expect_refusal 'Install a k1om build of perf' --perf /no/perf -- true
	expect_refusal 'needs root, or kernel.perf_event_paranoid=0' --system -- true
	expect_refusal "event syntax error: 'no-such-event'" -e no-such-event -- true
	expect_refusal 'cannot log in to mic9' --host mic9 -- true
}

program_that_cannot_run_is_refused() {
	need_model
	expect_refusal 'cannot find ./absent here or on mic0' -- ./absent
	cp "$TEST_DIR/stripped/app" .
	mark_as_k1om app
	expect_refusal './app is not built for mic0' -- ./app
}

[ -z "${PHIVM_CPU-}" ] || set_up_card
run_tests card_says_what_it_lacks program_that_cannot_run_is_refused
