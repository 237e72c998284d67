#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154
# What is left of a profile after a signal, or a full disk on either side.

. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/card.sh"
. "$TEST_DIR/checks.sh"

APP=$TEST_DIR/stripped/app
FILL_THE_CARD='dd if=/dev/zero of=/tmp/filler bs=1M 2>/dev/null'

# Of the host's /tmp, a kill leaves the directory of the connection's socket.
clean_up_after_a_kill() {
	wait_until card_is_clean
	rm -r /tmp/phipmu.*
}

# after_the_copy COMMAND: the tool's tar is to run it, once the result is on the host.
after_the_copy() {
	mkdir bin
	script bin/tar "$(which tar) \"\$@\" && $1"
	PATH=$PWD/bin:$PATH
}

# As timeout and batch systems do.
terminate_the_group() {
	kill -TERM "-$(cat pid)"
}

sigterm_keeps_the_samples_so_far() {
	need_model
	expect_status 143 profile_until terminate_the_group
	wait_until card_is_clean
	expect_split result --symbols "$TEST_DIR/symbols"
}

kill_the_tool() {
	kill -KILL "$(cat pid)"
}

a_kill_leaves_nothing_on_the_card_or_beside_the_result() {
	need_model
	expect_status 137 profile_until kill_the_tool
	clean_up_after_a_kill
	expect_nothing_left
}

a_kill_during_the_copy_leaves_nothing_that_passes_for_a_result() {
	need_model
	after_the_copy 'kill -KILL $PPID'
	expect_status 137 profile -e cycles:u -o result -- true
	clean_up_after_a_kill
	[ ! -e result ]
	expect_status 1 phipmu report result.*
	expect_match "$output" 'is not a result'
}

both_are_kept_if_the_name_is_taken_meanwhile() {
	need_model
	after_the_copy 'mkdir result && echo other >result/info'
	expect_status 1 profile -e cycles:u -c 100003 -o result -- "$APP" split 20000000
	expect_match "$output" "the result is in $(echo result.*)"
	expect_equal "$(ls result)/$(cat result/info)" info/other
	expect_split result.* --symbols "$TEST_DIR/symbols"
}

a_full_host_leaves_nothing() {
	need_model
	mkdir small
	mount -t tmpfs -o size=8k tmpfs small
	trap 'umount small' EXIT
	expect_status 1 profile -e cycles:u -o small/result -- true
	expect_match "$output" 'No space left'
	expect_equal "$(ls small)" ''
	expect_nothing_left
}

a_full_card_leaves_nothing() {
	need_model
	trap 'rm /run/card/tmp/filler' EXIT
	expect_status 1 profile -e cycles:u -c 100003 -o result -- \
		sh -c "$FILL_THE_CARD; $APP split 20000000"
	expect_match "$output" 'no result. If /tmp/ there ran full'
	expect_nothing_left
}

a_nearly_full_card_gives_no_part_of_kallsyms() {
	need_model
	trap 'rm /run/card/tmp/filler' EXIT
	head -c 400000 /dev/zero >/run/card/tmp/spare
	expect_status 0 profile --host root@mic0 -e cycles:u -o result -- \
		sh -c "$FILL_THE_CARD; rm /tmp/spare"
	expect_match "$output" "no room on root@mic0 for the kernel's symbols"
	[ ! -e result/kallsyms ]
}

an_offload_recording_that_ends_early_is_a_failure() {
	need_model
	expect_status 1 profile --host root@mic0 --offload -e cycles:u -o result -- \
		sh -c 'perf=$(pidof perf); kill $perf; while [ -e /proc/$perf ]; do sleep 0.2; done'
	expect_match "$output" 'the recording ended before the program did'
	wait_until card_is_clean
}

[ -z "${PHIVM_CPU-}" ] || set_up_card
run_tests sigterm_keeps_the_samples_so_far a_kill_leaves_nothing_on_the_card_or_beside_the_result \
	a_kill_during_the_copy_leaves_nothing_that_passes_for_a_result \
	both_are_kept_if_the_name_is_taken_meanwhile a_full_host_leaves_nothing \
	a_full_card_leaves_nothing a_nearly_full_card_gives_no_part_of_kallsyms \
	an_offload_recording_that_ends_early_is_a_failure
