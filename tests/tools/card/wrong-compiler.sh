#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
. "$(dirname "$0")/../../harness/lib/tap.sh"

the_hosts_compiler_gives_no_folder() {
	expect_status 2 make -s -C "$PROJECT" card CC=cc STATIC=yes OUT="$PWD/out"
	expect_match "$output" '^bin/phipmu: cmov[a-z]+ in '
	expect_match "$output" 'Knights Corner lacks those instructions'
	[ ! -e out ]
}

run_tests the_hosts_compiler_gives_no_folder
