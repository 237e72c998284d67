#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2064,SC2154
# phipmu profile --offload, with a stand-in for Intel's runtime.

. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/card.sh"
. "$TEST_DIR/checks.sh"

# profile_offload card|host ACCOUNT
profile_offload() {
	expect_status 3 profile --ssh-option User="$2" --offload -e cycles:u -c 100003 -o result -- \
		"$TEST_DIR/offload-app" "$1"
	expect_split result
	wait_until card_is_clean
}

# It belongs to another account, as the runtime's images do, so it cannot be linked.
offload_image_is_saved_from_the_card() {
	need_model
	paranoid=/proc/sys/kernel/perf_event_paranoid
	trap "echo $(cat $paranoid) >$paranoid" EXIT
	echo 0 >$paranoid
	echo 1 >/proc/sys/fs/protected_hardlinks
	profile_offload card user
}

offload_image_is_saved_from_the_host() {
	need_model
	profile_offload host root
}

variables_reach_the_program_and_not_our_ssh() {
	need_model
	expect_status 0 profile --host root@mic0 --offload -e cycles:u --env PATH=/absent \
		-o result -- /bin/sh -c 'echo "<$PATH>"'
	expect_match "$output" '</absent>'
	[ -s result/info ]
}

[ -z "${PHIVM_CPU-}" ] || set_up_card
run_tests offload_image_is_saved_from_the_card offload_image_is_saved_from_the_host \
	variables_reach_the_program_and_not_our_ssh
