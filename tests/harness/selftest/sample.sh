# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# Runs the runner on a made-up test.

objects=$(mktemp -d)
trap 'rm -rf "$objects"' EXIT

# sample SCRIPT [PLAN-LINE]: makes SCRIPT the only test of a copy of the suite.
# The copy knows one more ability, which no kernel has.
sample() {
	mkdir -p tests/own/sample
	ln -sfn "$PROJECT/tools" tools
	cp -a "$PROJECT/tests/run" "$PROJECT/tests/harness" "$PROJECT/tests/Makefile" tests
	rm -r tests/harness/selftest
	sed -i 's/^const struct ability abilities.*/static bool never(void) { return false; }\
		& { "levitation", never, "it floats" },/' tests/harness/lib/abilities.c
	touch -r "$PROJECT/tests/harness/lib/abilities.c" tests/harness/lib/abilities.c
	printf '[sample]\nhost = sample.sh\n%s\n' "${2-}" >tests/own/sample/plan.ini
	printf '#!/bin/sh\n%s\n' "$1" >tests/own/sample/sample.sh
	chmod +x tests/own/sample/sample.sh
	# The copies keep their dates, so all of these tests share one build.
	export TESTS_OBJECTS="$objects"
	rm -f "$objects/suite/own/sample/sample.sh"
}

# verdict STATUS LAST-LINE SCRIPT [PLAN-LINE]
verdict() {
	sample "$3" "${4-}"
	expect_status "$1" tests/run
	# shellcheck disable=SC2154 # expect_status sets it
	expect_equal "$(echo "$output" | tail -n 1)" "$2"
}
