#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A full disk or a signal, brought by strace at each system call in turn.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

# Keeps a copy of the tree in each state, for a command to start from.
set_up() {
	export LC_ALL=C
	make_toys
	{ echo 'Add: src/one.c -> deep/' && hook core.c 'end of file' HOOK; } | write_patch 0100-a
	unpatched=$(snapshot "$tree")
	cp -a "$tree" before-apply
	series sync "$tree"
	patched=$(snapshot "$tree")
	cp -a "$tree" before-revert
	series revert "$tree" >/dev/null
}

# traced COMMAND STRACE-OPTION...
traced() {
	status=0 command=$1
	shift
	strace -o calls "$@" "$PROJECT/tools/series/series" --project "$toys" "$command" "$tree" \
		>/dev/null 2>errors || status=$?
}

# disturb SYSTEM-CALL EFFECT WHEN COMMAND
disturb() {
	traced "$4" -e "trace=$1" -e "inject=$1:$2:when=$3"
}

start_afresh() {
	rm -rf "$tree"
	cp -a "before-$1" "$tree"
}

# at_each SYSTEM-CALL EFFECT COMMAND CHECK [+]: with +, all later calls suffer too.
at_each() {
	start_afresh "$3"
	traced "$3" -e "trace=$1"
	expect_equal "$status" 0
	count=$(grep -c "^$1([^12]" calls) || fail "$3 never calls $1"
	for n in $(seq "$count"); do
		start_afresh "$3"
		disturb "$1" "$2" "$n${5-}" "$3"
		"$4"
	done
}

reported_and_untouched() {
	expect_equal "$status" 1
	expect_match "$(cat errors)" 'No space left on device; nothing was changed'
	expect_equal "$(snapshot "$tree")" "$(snapshot "before-$command")"
}

a_full_disk_leaves_the_tree_untouched() {
	set_up
	for call in write fsync mkdir rename; do
		at_each $call error=ENOSPC apply reported_and_untouched
		at_each $call error=ENOSPC revert reported_and_untouched
	done
}

# It may find nothing to revert.
revert_recovers() {
	series revert "$tree" >/dev/null 2>errors || expect_match "$(cat errors)" 'no applied series'
	expect_equal "$(snapshot "$tree")" "$unpatched"
}

untouched_or_owned_up() {
	if grep -q 'is half changed.*run this again' errors; then
		expect_equal "$status" 1
		half_changed=yes
		revert_recovers
	else
		reported_and_untouched
	fi
}

a_disk_too_full_for_the_undoing_loses_nothing() {
	set_up
	for job in apply revert; do
		half_changed=no
		at_each rename error=ENOSPC $job untouched_or_owned_up +
		expect_equal $half_changed yes
	done
}

killed_with_whole_files() {
	expect_equal "$status" 137
	cmp -s "$tree/core.c" before-apply/core.c || cmp "$tree/core.c" before-revert/core.c
	[ ! -e "$tree/deep/one.c" ] || cmp "$tree/deep/one.c" before-revert/deep/one.c
}

either_command_recovers() {
	killed_with_whole_files
	cp -a "$tree" twin
	series sync twin 2>/dev/null
	expect_equal "$(snapshot twin)" "$patched"
	rm -r twin
	revert_recovers
}

kill_at_each_step() {
	set_up
	for call in mkdir rename unlink rmdir; do
		at_each $call signal=KILL "$1" either_command_recovers
	done
}

a_killed_apply_loses_nothing() {
	kill_at_each_step apply
}

a_killed_revert_loses_nothing() {
	kill_at_each_step revert
}

kill_apply_at_its_last_file() {
	disturb rename signal=KILL 7 apply
	grep -qx HOOK "$tree/core.c"
	[ ! -e "$tree/deep/one.c" ]
}

a_killed_recovery_recovers_too() {
	set_up
	for n in 1 3 5 6; do
		kill_apply_at_its_last_file
		disturb unlink signal=KILL $n revert
		either_command_recovers
	done
}

recovery_keeps_edits_made_since_the_kill() {
	set_up
	kill_apply_at_its_last_file
	expect_refusal 'was interrupted' export "$tree" out
	echo mine >>"$tree/core.c"
	expect_status 1 series apply "$tree"
	expect_match "$output" 'core.c was edited after an interrupted run'

	# The way out that the message gives.
	mv "$tree/core.c" .
	expect_equal "$(tail -n 1 core.c)" mine
	expect_status 0 series apply "$tree"
	expect_equal "$(snapshot "$tree")" "$patched"
}

ctrl_c_does_not_stop_it_halfway() {
	set_up
	for signal in INT TERM HUP; do
		start_afresh apply
		disturb rename signal=$signal 6 apply
		grep -q "^--- SIG$signal" calls
		expect_equal "$(snapshot "$tree")" "$patched"
	done
}

run_tests a_full_disk_leaves_the_tree_untouched a_disk_too_full_for_the_undoing_loses_nothing \
	a_killed_apply_loses_nothing a_killed_revert_loses_nothing a_killed_recovery_recovers_too \
	recovery_keeps_edits_made_since_the_kill ctrl_c_does_not_stop_it_halfway
