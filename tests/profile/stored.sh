#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2154
# phipmu report on profiles that the first release stored, which needs no card.

. "$(dirname "$0")/../lib/tap.sh"

SOURCE=$PROJECT/tests/profile/data
VERSION_1=$TEST_DIR/data/version-1
NATIVE=$VERSION_1/native

# expect_whole NAME
expect_whole() {
	for view in function module thread line; do
		phipmu report "$VERSION_1/$1" --by $view --source "$SOURCE" --format csv 2>>messages
	done >tables
	diff "$VERSION_1/$1.csv" tables
}

a_version_1_profile_opens_whole() {
	expect_whole native
	phipmu report "$NATIVE" --format svg >flame.svg 2>messages
	expect_match "$(grep '<title>_start' flame.svg)" '8,000,240 cycles:u'
}

a_version_1_offload_profile_opens_whole() {
	expect_whole offload
}

# The card's libraries are seldom at the same path on the host.
lines_are_found_beside_a_module_that_this_host_lacks() {
	cp -R "$VERSION_1/offload" result
	LC_ALL=C sed -i 's|/bin/busybox|/no/such/one|g' result/perf.data
	expect_status 0 phipmu report result --by line
	expect_match "$output" 'app\.c:5 +three_quarters'
	expect_no_match "$output" addr2line
}

a_report_without_lines_says_what_they_need() {
	cp -R "$NATIVE" result
	strip --strip-debug result/files/tmp/*/bin/app
	expect_status 0 phipmu report result --by line
	expect_match "$output" 'no sample has a line.* -g'
}

files_saved_on_windows_give_the_same_table() {
	cp -R "$NATIVE" result
	sed -i 's/$/\r/' result/info
	sed 's/$/\r/' "$SOURCE/app.c" >app.c
	expect_equal "$(phipmu report result --by line --source .)" \
		"$(phipmu report "$NATIVE" --by line --source "$SOURCE")"
}

a_cut_off_profile_is_refused_wherever_it_ends() {
	cp -R "$NATIVE" result
	size=$(wc -c <result/perf.data)
	for length in $((size - 1)) $(seq $((size - 100)) -500 100) 16 8 0; do
		truncate -s "$length" result/perf.data
		expect_status 1 phipmu report result
		expect_match "$output" 'result/perf.data is cut off'
	done
}

what_is_no_profile_is_refused_with_the_cause() {
	mkdir empty
	expect_status 1 phipmu report empty
	expect_match "$output" 'empty is not a result'

	cp -R "$NATIVE" later
	sed -i '1s/1/2/' later/info
	expect_status 1 phipmu report later
	expect_match "$output" 'newer phipmu'

	expect_status 1 phipmu report --by line "$PROJECT/tests/capture/data/version-1.capture"
	expect_match "$output" 'is not a profile; --by'
}

flame_graph_on_a_full_disk_fails() {
	# shellcheck disable=SC2016
	expect_status 1 sh -c 'phipmu report --format svg "$0" >/dev/full' "$NATIVE"
	expect_match "$output" 'No space left'
}

# The tool does not outlive its first output here, as when head has had enough.
a_closed_pipe_leaves_no_links_behind() {
	mkdir bin
	printf '#!/bin/sh\necho "$*" >>calls\nexec %s "$@"\n' "$(command -v perf)" >bin/perf
	chmod +x bin/perf
	PATH=$PWD/bin:$PATH expect_status 141 perl -e '$SIG{PIPE} = "DEFAULT";
		pipe my $from, my $to; close $from; open STDOUT, ">&", $to; exec @ARGV' \
		phipmu report "$NATIVE" --format svg
	links=$(sed -n 's/.*--symfs \([^ ]*\).*/\1/p' calls | sort -u)
	expect_match "$links" '^/tmp/phipmu\.'
	[ ! -e "$links" ] || fail "$links is left"
}

a_caller_may_ignore_sigchld() {
	expect_status 0 env --ignore-signal=CHLD phipmu report "$NATIVE"
}

run_tests a_version_1_profile_opens_whole a_version_1_offload_profile_opens_whole \
	lines_are_found_beside_a_module_that_this_host_lacks \
	a_report_without_lines_says_what_they_need files_saved_on_windows_give_the_same_table \
	a_cut_off_profile_is_refused_wherever_it_ends what_is_no_profile_is_refused_with_the_cause \
	flame_graph_on_a_full_disk_fails a_closed_pipe_leaves_no_links_behind \
	a_caller_may_ignore_sigchld
