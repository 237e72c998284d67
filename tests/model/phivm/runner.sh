#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What phivm passes between its caller and the guest.
. "$(dirname "$0")/../../harness/lib/tap.sh"

passes_on_output_and_status_and_nothing_else() {
	awkward='a b  "c" '\''d'\'' $HOME `id` ;
e'
	echo earlier >out
	status=0
	"$PHIVM" -- sh -c 'printf "%s\000\r\377" "$1"; echo problem >&2; sleep 999 & exit 7' \
		sh "$awkward" >>out 2>err || status=$?
	expect_equal "$status" 7
	printf 'earlier\n%s\000\r\377' "$awkward" | cmp - out
	expect_equal "$(cat err)" problem
}

two_streams_into_one_place_keep_their_order() {
	# shellcheck disable=SC2016 # for the guest to expand
	"$PHIVM" -- sh -c 'for i in $(seq 1 2 999); do echo $i; echo $((i + 1)) >&2; done' >both 2>&1
	seq 1000 | cmp - both
}

added_program_runs_with_its_library_as_any_user() {
	mkdir 'my, files'
	echo 'int answer(void) { return 42; }' | cc -shared -fPIC -xc - -o libanswer.so
	echo 'int answer(void); int main(void) { return answer(); }' |
		cc -xc - -o 'my, files/ask' -L. -lanswer -Wl,-rpath,"$PWD"
	expect_status 42 "$PHIVM" --cpu ' KNM' --add 'my, files/ask' --console 'my, files/log' -- \
		su user -c ask
	expect_match "$(cat 'my, files/log')" 'exit status 42'
}

gives_a_shell_without_a_command() {
	mkfifo keys
	# The port drops what is typed before the shell has opened it.
	{
		wait_until grep -qs '# ' screen
		echo 'exit 3'
	} >keys &
	typist=$!
	status=0
	"$PHIVM" --timeout 300 <keys >screen || status=$?
	kill "$typist" 2>/dev/null || true
	expect_equal "$status" 3
}

serves_the_spare_port_on_a_socket() {
	# shellcheck disable=SC2016 # for the guest to expand
	"$PHIVM" --timeout 300 --socket 'my, port' -- sh -ec '
		exec 3<>/dev/ttyS3
		stty raw -echo <&3
		echo open
		read -r word <&3
		echo "got $word" >&3
		read -r _ <&3' >out &
	machine=$!
	# The port drops what arrives before the guest has opened it.
	wait_until grep -qs open out
	# shellcheck disable=SC2094 # the answer decides when the guest may end
	{
		echo ping
		wait_until grep -qs got answer
		echo
	} | socat -t 300 - 'UNIX-CONNECT:my\, port,shut-none' >answer
	wait $machine
	expect_equal "$(cat answer)" 'got ping'
}

a_panic_fails() {
	expect_status 125 "$PHIVM" --append rdinit=/bin/false -- true
	expect_match "$output" 'Kernel panic'
}

a_hang_times_out() {
	expect_status 124 "$PHIVM" --timeout 1 -- sleep 999
	expect_match "$output" 'did not finish in 1 s'
}

strict_fails_on_a_kernel_warning() {
	expect_status 125 "$PHIVM" --strict -- sh -c 'echo "<4>WARNING: planted" >/dev/kmsg'
	expect_match "$output" 'WARNING: planted'
}

strict_fails_on_an_illegal_access() {
	expect_status 125 "$PHIVM" --strict -- wrmsr 0x38e 1
	expect_match "$output" 'illegal register accesses'
}

run_tests \
	passes_on_output_and_status_and_nothing_else \
	two_streams_into_one_place_keep_their_order \
	added_program_runs_with_its_library_as_any_user \
	gives_a_shell_without_a_command \
	serves_the_spare_port_on_a_socket \
	a_panic_fails \
	a_hang_times_out \
	strict_fails_on_a_kernel_warning \
	strict_fails_on_an_illegal_access
