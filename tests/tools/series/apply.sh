#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# apply, revert and sync.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

revert_gives_back_every_byte_and_mode() {
	make_toy_series
	chmod 750 "$tree/core.c"
	before=$(snapshot "$tree")
	expect_status 0 series apply "$tree/"
	expect_match "$output" '^Applied the toy series'
	expect_no_match "$output" 'nobody has verified'
	expect_equal "$(sed -n 47,48p "$tree/core.c" | xargs)" 'phi_first(); second();'
	expect_equal "$(stat -c %a "$tree/core.c")" 750
	cmp "$toys/src/two.c" "$tree/deep/down/two.c"
	expect_status 0 series revert "$tree"
	expect_equal "$(snapshot "$tree")" "$before"
}

a_second_run_is_refused() {
	make_toy_series
	expect_refusal 'no applied series' revert "$tree"
	series apply "$tree" >/dev/null
	expect_refusal 'already patched' apply "$tree"
}

a_tree_patched_by_hand_is_refused() {
	make_toy_series
	series export "$tree" out >/dev/null
	patch -d "$tree" -p1 -s <out/phi-pmu.diff
	expect_refusal 'patched already, without a record' apply "$tree"
	expect_refusal 'git am or patch' revert "$tree"
}

a_file_in_the_way_is_refused() {
	make_toy_series
	install -D /dev/null "$tree/deep/down/two.c"
	expect_refusal 'two.c exists already' apply "$tree"
}

hooks_without_a_record_are_never_doubled() {
	make_toy_series
	commit_all "$tree"
	series apply "$tree" >/dev/null
	plain_git -C "$tree" clean -qxfd
	for command in apply sync; do
		expect_refusal 'patched already, without a record' $command "$tree"
		expect_equal "$(echo "$output" | grep '^  ' | xargs)" 'Kbuild core.c'
	done
	expect_refusal 'patched already' export "$tree" out

	# The way out that the message gives.
	plain_git -C "$tree" checkout -q .
	series apply "$tree" >/dev/null
	rm -r "$tree/.phi-pmu"
	expect_refusal 'patched already, without a record' apply "$tree"
}

a_series_from_git_am_is_never_doubled() {
	make_toy_series
	series export "$tree" out >/dev/null
	commit_all "$tree"
	plain_git -C "$tree" am -q "$PWD"/out/*.patch
	expect_refusal 'patched already, without a record' apply "$tree"
	expect_match "$output" 'undo it with the same tool'
}

a_fix_that_the_tree_has_taken_is_left_out() {
	make_toy_series
	hook core.c 'end of toy_open' '	mended();' | write_patch 0300-fix core-fixes
	series export "$tree" out >/dev/null
	patch -d "$tree" -p1 -s <out/0003-fix.patch
	series sync "$tree"
	expect_equal "$(grep -c mended "$tree/core.c")" 1
}

# A user namespace has only one user, so this takes the real root.
files_keep_their_owner_under_root() {
	[ "$(id -u)" = 0 ] || skip "needs root"
	make_toy_series
	chown -R 1234:5678 "$tree"
	chown 4321 "$tree/core.c"
	for command in apply revert; do
		series $command "$tree" >/dev/null
		expect_equal "$(cd "$tree" && find . ! -name core.c -printf '%U:%G\n' | sort -u)" 1234:5678
		expect_equal "$(stat -c %u:%g "$tree/core.c")" 4321:5678
	done
}

# data/version-1.diff is all that the first release did to the toy tree, record included.
a_tree_that_the_first_release_patched_reverts_and_upgrades() {
	make_toy_series
	unpatched=$(snapshot "$tree")
	cp -a "$tree" fresh
	series sync fresh
	patch -d "$tree" -p1 -s <"$TEST_DIR/data/version-1.diff"
	grep -qx '	old_first();' "$tree/core.c"
	cp -a "$tree" upgraded

	expect_refusal 'already patched' apply "$tree"
	series revert "$tree" >/dev/null
	expect_equal "$(snapshot "$tree")" "$unpatched"
	series sync upgraded
	diff -r upgraded fresh
}

what_is_no_tree_is_refused_unless_a_target_is_named() {
	make_toy_series
	expect_refusal 'nowhere is not a directory' apply nowhere
	rm "$tree/Makefile"
	expect_refusal 'not the top of a Linux' apply "$tree"
	expect_refusal "no target 'top'" --target top apply "$tree"
	expect_match "$output" 'toy +A toy'
	expect_status 0 series --target toy apply "$tree"
}

an_unverified_tree_is_patched_with_a_line_that_says_so() {
	make_toy_series
	cp -a "$tree" near
	sed -i 's/PATCHLEVEL = 1/&0/' "$tree/Makefile"
	expect_status 0 series apply "$tree"
	expect_match "$output" '^series: nobody has verified linux-9.10.0, but .* clear answer$'
	grep -q phi_first "$tree/core.c"

	sed -i 's/SUBLEVEL = 0/SUBLEVEL = 7/' near/Makefile
	expect_status 0 series apply near
	expect_match "$output" 'verified linux-9.1.7, .* nearest verified tree is linux-9.1.0$'
}

a_verified_release_with_other_answers_is_unverified() {
	make_toy_series
	hook core.c 'end of toy_open' '	mended();' | write_patch 0300-fix core-fixes
	expect_status 0 series apply "$tree"
	expect_match "$output" 'nobody has verified linux-9.1.0'
}

a_fault_in_the_last_patch_stops_the_first() {
	make_toy_series
	hook absent.c 'end of file' HOOK | write_patch 0300-third
	expect_refusal 'absent.c is missing' apply "$tree"
	printf 'no end' >"$tree/absent.c"
	expect_refusal 'does not end with a newline' apply "$tree"
	ln -sf core.c "$tree/absent.c"
	expect_refusal 'absent.c is a symbolic link' apply "$tree"
}

a_tree_with_dos_line_ends_is_refused() {
	make_toy_series
	sed -i 's/$/\r/' "$tree"/*
	expect_refusal 'core.c has DOS line ends.*again on Linux' apply "$tree"
	expect_refusal 'core.c has DOS line ends' export "$tree" out
}

edits_to_patched_files_are_never_overwritten() {
	make_toy_series
	series apply "$tree" >/dev/null
	echo mine | tee -a "$tree/core.c" >>"$tree/deep/down/one.c"
	expect_refusal 'were edited' sync "$tree"
	expect_refusal 'were edited' revert "$tree"
	expect_equal "$(echo "$output" | grep '^  ' | xargs)" 'core.c deep/down/one.c'

	# The way out that the message gives.
	cp -r "$tree/.phi-pmu/patched/." "$tree"
	expect_status 0 series revert "$tree"
}

revert_keeps_files_that_are_not_ours() {
	make_toy_series
	series apply "$tree" >/dev/null
	echo mine | tee "$tree/deep/notes" >>"$tree/Kconfig"
	series revert "$tree" >/dev/null
	expect_equal "$(ls "$tree/deep") $(tail -n 1 "$tree/Kconfig")" 'notes mine'
}

hard_links_keep_their_content() {
	make_toy_series
	cp -al "$tree" twin
	before=$(snapshot twin)
	series apply "$tree" >/dev/null
	expect_equal "$(snapshot twin)" "$before"
}

git_sees_only_the_series_and_may_undo_it() {
	make_toy_series
	commit_all "$tree"
	series apply "$tree" >/dev/null
	expect_equal "$(plain_git -C "$tree" status --short | xargs)" 'M Kbuild M core.c ?? deep/'
	plain_git -C "$tree" checkout -q .
	plain_git -C "$tree" clean -qfd
	echo '/* the next revision */' >>"$tree/core.c"
	series apply "$tree" >/dev/null
	series revert "$tree" >/dev/null
	expect_equal "$(plain_git -C "$tree" diff --numstat | xargs)" '1 0 core.c'
}

sync_writes_only_what_changes() {
	make_toy_series
	cp -a "$tree" fresh
	series sync "$tree"
	find "$tree" -type f -exec touch -d 2001-01-01 {} +
	echo 'int more;' >>"$toys/src/one.c"
	rm "$toys/src/two.c"
	sed -i '/^--- a.Kbuild/,$d' "$toys/patches/hooks/0100-first.patch"
	series sync "$tree"
	expect_equal "$(cd "$tree" && find . -name .phi-pmu -prune -o -type f -newermt 2002-01-01 \
		-print | LC_ALL=C sort | xargs)" './Kbuild ./deep/down/one.c'
	series sync fresh
	expect_equal "$(snapshot "$tree")" "$(snapshot fresh)"
}

two_runs_do_not_share_a_tree() {
	make_toy_series
	expect_status 1 flock "$tree" "$PROJECT/tools/series/series" --project "$toys" apply "$tree"
	expect_match "$output" 'in use by another run'
}

run_tests revert_gives_back_every_byte_and_mode a_second_run_is_refused \
	a_tree_patched_by_hand_is_refused a_file_in_the_way_is_refused \
	hooks_without_a_record_are_never_doubled a_series_from_git_am_is_never_doubled \
	a_fix_that_the_tree_has_taken_is_left_out files_keep_their_owner_under_root \
	a_tree_that_the_first_release_patched_reverts_and_upgrades \
	what_is_no_tree_is_refused_unless_a_target_is_named \
	an_unverified_tree_is_patched_with_a_line_that_says_so \
	a_verified_release_with_other_answers_is_unverified \
	a_fault_in_the_last_patch_stops_the_first a_tree_with_dos_line_ends_is_refused \
	edits_to_patched_files_are_never_overwritten \
	revert_keeps_files_that_are_not_ours hard_links_keep_their_content \
	git_sees_only_the_series_and_may_undo_it sync_writes_only_what_changes \
	two_runs_do_not_share_a_tree
