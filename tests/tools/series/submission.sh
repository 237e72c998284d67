#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What "make upstream" writes for Debian's newest source, as a maintainer would get it.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

linux=$("$PHIVM_BUILD" linux-source newest)

write_fixes() {
	be_sender 'The Test'
	make -s -C "$PROJECT" upstream KDIR="$linux" OUT="$PWD/out" >/dev/null
	mv out/0000-cover-letter.patch cover
}

each_is_small_and_says_how_to_see_its_fault() {
	write_fixes
	set -- out/*
	expect_between $# 6 20
	for patch; do
		echo "$patch"
		expect_between "$(grep -Ec '^[-+]([^-+]|$)' "$patch")" 1 150
		expect_match "$(cat "$patch")" '^To reproduce it'
		expect_equal "$(grep Signed-off-by "$patch")" 'Signed-off-by: The Test <test@example.org>'
	done
	expect_match "$(cat cover)" 'tested on a model only'
	expect_no_match "$(cat cover out/*)" 'phi[-_]pmu|PHI_PMU|RHEL|CentOS|MPSS|[Ll]ater kernels'
}

strict_checkpatch_is_clean() {
	write_fixes
	checkpatch "$linux" --strict out/*
}

git_am_takes_them_in_turn() {
	write_fixes
	for file in $(cat out/* | files_of -); do
		install -D -m 644 "$linux/$file" "$tree/$file"
	done
	commit_all "$tree"
	plain_git -C "$tree" am -q --whitespace=error "$PWD"/out/*
	set -- out/*
	expect_equal "$(plain_git -C "$tree" rev-list --count HEAD^@)" $#
}

run_tests each_is_small_and_says_how_to_see_its_fault strict_checkpatch_is_clean \
	git_am_takes_them_in_turn
