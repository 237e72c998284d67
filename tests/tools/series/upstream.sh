#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The upstream command: whose the patches are, and which files it may write.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

make_toy_fixes() {
	make_toy_series
	hook core.c 'replace call in toy_open' '	mended();' | write_patch 0010-driver upstream
	hook core.c 'end of pmu_init' '	checked();' | write_patch 0300-core core-fixes
	printf 'toy: Fixes\n\nWhat they are for.\n' >"$toys/patches/upstream/cover-letter.txt"
	commit_all "$tree"
}

it_writes_the_fixes_alone_in_the_senders_name() {
	make_toy_fixes
	be_sender 'Test, A "Local" One'
	series upstream "$tree" out >/dev/null
	expect_equal "$(cd out && echo *)" '0000-cover-letter.patch 0001-driver.patch 0002-core.patch'
	expect_match "$(cat out/0000-*)" '^Subject: \[PATCH 0/2\] toy: Fixes$'
	plain_git -C "$tree" am -q "$PWD"/out/000[12]-*
	expect_equal "$(plain_git -C "$tree" log -2 --format='%an <%ae>' | uniq)" \
		'Test, A "Local" One <test@example.org>'
	expect_equal "$(cat out/* | grep -c '^Signed-off-by: .* <test@example.org>$')" 2
	expect_equal "$(plain_git -C "$tree" diff --numstat HEAD~2 | xargs)" '2 2 core.c'
}

without_a_sender_nothing_is_written() {
	make_toy_fixes
	be_sender ''
	expect_refusal 'set user.name with "git config"' upstream "$tree" out
	[ ! -e out ]
}

an_edited_cover_letter_is_never_replaced() {
	make_toy_fixes
	be_sender test
	series upstream "$tree" out >/dev/null
	series upstream "$tree" out >/dev/null
	echo mine >>out/0000-cover-letter.patch
	expect_refusal 'out holds other files \(0000-cover' upstream "$tree" out
	expect_equal "$(tail -n 1 out/0000-cover-letter.patch)" mine
}

one_fix_can_be_tried_alone() {
	make_toy_fixes
	series --fix 0300-core.patch sync "$tree"
	expect_equal "$(plain_git -C "$tree" diff --numstat | xargs)" '1 0 core.c'
	expect_refusal "no patch '0100-first.patch'" --fix 0100-first.patch sync "$tree"
}

run_tests it_writes_the_fixes_alone_in_the_senders_name without_a_sender_nothing_is_written \
	an_edited_cover_letter_is_never_replaced one_fix_can_be_tried_alone
