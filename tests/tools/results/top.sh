#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# phipmu top in a real terminal, on a made-up 7250.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

terminal() {
	tmux -f /dev/null -S socket "$@"
}

shows() {
	terminal capture-pane -p >screen
	grep -Eq -- "$1" screen
}

# A shell with top in it, in 80 columns and 24 rows.
start_top() {
	made_up_knl
	nodes 1 16
	cores 2 8 27 37
	for event in 0 1 9; do
		counts $TYPE_HARDWARE $event 0 1000
	done
	counts $TYPE_RAW 0x4f2e 0 400
	counts $TYPE_RAW 0x412e 0 100
	counts_in_boxes $TYPE_IMC 6 0x103 400
	counts_in_boxes $TYPE_IMC 6 0x203 50
	terminal new-session -d -x 80 -y 24 "env PS1='ready> ' HISTFILE= bash --norc"
	trap 'terminal kill-server' EXIT
	terminal send-keys "stty -g >before; LD_PRELOAD=$SUITE/tools/phipmu/programs/fake-perf.so phipmu top -I 1s" Enter
	wait_until shows 'q quits'
	wait_until shows '^ *pid '
}

expect_terminal_restored() {
	terminal send-keys 'echo "status $?"; stty -g | cmp - before && echo "as it" was' Enter
	wait_until shows '^as it was'
	expect_match "$(cat screen)" "^status $1\$"
	expect_no_match "$(cat screen)" l2_hit_rate
	expect_equal "$(terminal display-message -p '#{alternate_on} #{cursor_flag} #{wrap_flag}')" '0 1 1'
}

fits_the_screen_and_follows_its_size() {
	start_top
	expect_match "$(head -n 1 screen)" 'Knights Landing, flat mode'
	expect_match "$(cat screen)" 'l2_hit_rate +0\.7500'
	expect_match "$(cat screen)" 'ddr_read +[0-9.]+ +GB/s'
	expect_between "$(grep -Ec '^ +[0-9]+ .* 0\.7500$' screen)" 5 9
	terminal resize-window -x 100 -y 90
	wait_until shows '^ +36 .* 0\.7500$'
	expect_no_match "$(cat screen)" '^ +(2|8|27) .* 0\.7500$'
	terminal send-keys x q
	wait_until shows '^ready> $|^ready>$'
	expect_terminal_restored 0
}

gives_the_terminal_back_when_suspended_or_interrupted() {
	start_top
	terminal send-keys C-z
	wait_until shows Stopped
	expect_equal "$(terminal display-message -p '#{alternate_on} #{cursor_flag}')" '0 1'
	terminal send-keys fg Enter
	wait_until shows 'q quits'
	terminal send-keys C-c
	wait_until shows Stopped
	expect_terminal_restored 0
}

run_tests fits_the_screen_and_follows_its_size gives_the_terminal_back_when_suspended_or_interrupted
