#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016,SC2154
# phipmu profile, through a real ssh server and perf.

. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/card.sh"
. "$TEST_DIR/checks.sh"

arguments_streams_and_status_pass_unchanged() {
	need_model
	set -- '' 'two words' "it's" '"' '$HOME' '`id`' '*' 'a;b&c|d' "\\" -e -- 'größe' 'line
break' "$(printf '\377\001')" "$(seq 3000)"
	script "my 'app'" 'printf "<%s>" "$@" "$status" "$HOME"; cat; echo oops >&2; exit 42'
	status=0
	echo input | profile -e cycles:u --env 'status=a $b' -o 'odd result/' -- \
		"./my 'app'" "$@" >stdout 2>stderr || status=$?
	expect_equal "$status $(head -n 1 stderr)" '42 oops'
	{ printf '<%s>' "$@" 'a $b' /home/user && echo input; } | cmp - stdout
	[ -s 'odd result/perf.data' ]
	expect_nothing_left
}

program_is_copied_unless_the_card_has_the_same() {
	need_model
	script shared 'echo "$0 in $PWD"'
	on_card "mkdir -p $PWD && cat >$PWD/shared && chmod +x $PWD/shared" <shared
	expect_equal "$(profile -e cycles:u -o first -- ./shared)" "$PWD/./shared in $PWD"

	script shared 'echo "newer $0"'
	expect_match "$(profile -e cycles:u -o second -- ./shared)" '^newer /tmp/phipmu\.[^/]*/bin/'
}

press_ctrl_c() {
	kill -INT "-$(cat pid)"
}

ctrl_c_keeps_the_samples_so_far() {
	need_model
	expect_status 130 profile_until press_ctrl_c
	wait_until card_is_clean
	expect_split result --symbols "$TEST_DIR/symbols"
}

pull_the_cable() {
	kill -KILL "$(cat /run/card/cable.pid)"
}

lost_connection_leaves_nothing() {
	need_model
	expect_status 1 profile_until pull_the_cable
	expect_match "$output" 'lost the connection to mic0'
	expect_nothing_left
}

bad_options_are_refused() {
	need_model
	mkdir earlier
	expect_status 2 profile -o earlier -- true
	expect_match "$output" 'earlier exists'
	for options in '--system --offload' '-c 0' '-c many' '--env 1=x' '--env NAME' --unknown; do
		# shellcheck disable=SC2086
		expect_status 2 profile -o result $options -- true
	done
	expect_status 2 profile -o result
	expect_status 2 profile -- true
	expect_status 2 phipmu profile --offload -o result -- true
	expect_status 2 phipmu profile --local --host mic0 -o result -- true
}

[ -z "${PHIVM_CPU-}" ] || set_up_card
run_tests arguments_streams_and_status_pass_unchanged \
	program_is_copied_unless_the_card_has_the_same ctrl_c_keeps_the_samples_so_far \
	lost_connection_leaves_nothing bad_options_are_refused
