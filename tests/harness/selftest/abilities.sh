#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What a kernel can do decides what runs on it. What it is called does not.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/sample.sh"

PASSES='echo 1..1; echo ok 1 first'

# with_second BODY: a script of two tests, of which the first passes.
with_second() {
	echo ". '$PROJECT/tests/harness/lib/tap.sh'
		first() { true; }; second() { $1; }; run_tests first second"
}

# Otherwise a probe that has gone blind would turn whole sections into skips.
the_default_kernel_has_every_ability() {
	expect_status 0 "$PROJECT/tests/run" --abilities
	expect_match "$output" '^has +sysfs-formats '
	expect_no_match "$output" '^lacks'
}

a_section_runs_if_its_needs_are_met() {
	verdict 0 '1 passed, 0 failed, 0 skipped' "$PASSES" 'needs = perf-stat no-levitation'
}

a_section_that_is_skipped_names_the_ability() {
	verdict 1 '0 passed, 0 failed, 1 skipped' "$PASSES" 'needs = perf-stat levitation'
	expect_match "$output" "# SKIP needs the kernel's levitation \\(it floats\\)\$"
	verdict 1 '0 passed, 0 failed, 1 skipped' "$PASSES" 'needs = no-lockdown'
	expect_match "$output" '# SKIP needs a kernel without lockdown '
}

a_test_may_skip_only_for_what_the_kernel_lacks() {
	verdict 0 '2 passed, 0 failed, 0 skipped' "$(with_second 'need lockdown')"
	verdict 0 '1 passed, 0 failed, 1 skipped' "$(with_second 'need levitation')"
	expect_match "$output" "second # SKIP needs the kernel's levitation \\(it floats\\)\$"
	verdict 1 '1 passed, 1 failed, 0 skipped' \
		"$(with_second "skip \"needs the kernel's lockdown\"")"
}

a_misspelt_ability_is_an_error() {
	verdict 1 '1 passed, 1 failed, 0 skipped' "$(with_second 'need lokdown')"
	verdict 1 '1 passed, 1 failed, 0 skipped' "$(with_second 'kernel_has lokdown || true')"
	sample "$PASSES" 'needs = lokdown'
	expect_status 2 tests/run
	expect_match "$output" "no ability is called 'lokdown'"
}

a_plan_cannot_name_a_release() {
	for line in 'kernels = 3.* 6.*' 'may-skip = 6.*:sample.sh:first'; do
		sample "$PASSES" "$line"
		expect_status 2 tests/run
	done
}

an_unheard_of_release_runs_all_that_it_can_and_is_probed_once() {
	release=$("$PHIVM_BUILD" release)
	RELEASE=$release perl -0777 -pe 's/\Q$ENV{RELEASE}\E(?= \()/"9" x length $&/e' \
		"$("$PHIVM_BUILD" kernel)" >image
	expect_match "$("$PHIVM_BUILD" release image)" '^9+$'
	sample "$(with_second 'need pebs-format-2')" 'needs = sysfs-formats lockdown'
	expect_status 0 tests/run --kernel image
	expect_match "$output" '^2 passed, 0 failed, 0 skipped$'

	# A phivm that boots nothing.
	rm tools
	mkdir -p tools/phivm
	ln -s "$PHIVM_BUILD" tools/phivm/build
	ln -s /bin/false tools/phivm/phivm
	expect_status 0 tests/run --kernel image
	echo changed >>image
	expect_status 2 tests/run --kernel image
	expect_match "$output" 'cannot probe the kernel'
}

run_tests the_default_kernel_has_every_ability a_section_runs_if_its_needs_are_met \
	a_section_that_is_skipped_names_the_ability a_test_may_skip_only_for_what_the_kernel_lacks \
	a_misspelt_ability_is_an_error a_plan_cannot_name_a_release \
	an_unheard_of_release_runs_all_that_it_can_and_is_probed_once
