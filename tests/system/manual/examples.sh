#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The manual's commands for a Xeon Phi, taken from its pages and run in the guest.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# Indented lines that run a tool or set a variable. One that repeats for ever is left out.
commands_of() {
	for page; do
		cat "$PROJECT/Documentation/$page.rst"
	done | sed -e ':join' -e '/\\$/ { N; s/\\\n *//; b join' -e '}' |
		sed -En 's/^ +([#$] )?((perf|phipmu) [a-z]+( .*)?|papi_.*|dmesg .*|[a-z]+=[^ ]*)$/\2/p' |
		grep -v -e ' -I ' -e '^phipmu capture [0-9]*$' -e '^phipmu doctor perf' |
		sed -E 's,COMMAND|\./app|\./stream,workload read any 4,'
}

examples_run_on() {
	cpu=$1
	shift
	commands_of "$@" >examples
	expect_between "$(wc -l <examples)" 6 100
	"$PHIVM" --cpu "$cpu" --strict --add examples --add "$SUITE/bin/workload" -- \
		sh -ex /usr/local/bin/examples >log 2>&1 || fail "$(tail log)"
	expect_no_match "$(grep -F -B 8 '<not ' log)" '<not (supported|counted)>'
}

knights_landing_examples_run() {
	examples_run_on knl dmesg knl-core uncore capture phipmu groups
}

knights_corner_examples_run() {
	examples_run_on knc knc papi
}

run_tests knights_landing_examples_run knights_corner_examples_run
