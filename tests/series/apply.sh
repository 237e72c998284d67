#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# apply, revert and sync.
. "$(dirname "$0")/../lib/tap.sh"
. "$TEST_DIR/common.sh"

revert_gives_back_every_byte_and_mode() {
	make_toy_series
	chmod 750 "$tree/core.c"
	before=$(snapshot "$tree")
	expect_status 0 series apply "$tree/"
	expect_match "$output" '^Applied the toy series'
	expect_equal "$(sed -n 47,48p "$tree/core.c" | xargs)" 'first(); second();'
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
	expect_refusal 'one.c exists already' apply "$tree"
	expect_refusal 'git am or patch' revert "$tree"
}

an_unknown_tree_is_refused_unless_a_target_is_named() {
	make_toy_series
	expect_refusal 'nowhere is not a directory' apply nowhere
	sed -i 's/PATCHLEVEL = 1/&0/' "$tree/Makefile"
	expect_refusal 'which is linux-9.10.0' apply "$tree"
	expect_match "$output" 'toy +A toy'
	rm "$tree/Makefile"
	expect_refusal 'not the top of a Linux' apply "$tree"
	expect_refusal "no target 'top'" --target top apply "$tree"
	expect_status 0 series --target toy apply "$tree"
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
	sed -i '/^--- a.Kbuild/,$d' "$toys/patches/toy/0100-first.patch"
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
	a_tree_patched_by_hand_is_refused an_unknown_tree_is_refused_unless_a_target_is_named \
	a_fault_in_the_last_patch_stops_the_first a_tree_with_dos_line_ends_is_refused \
	edits_to_patched_files_are_never_overwritten \
	revert_keeps_files_that_are_not_ours hard_links_keep_their_content \
	git_sees_only_the_series_and_may_undo_it sync_writes_only_what_changes \
	two_runs_do_not_share_a_tree
