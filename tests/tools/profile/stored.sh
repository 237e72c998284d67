#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2154
# phipmu report on profiles that the first release stored, which needs no card.

. "$(dirname "$0")/../../harness/lib/tap.sh"

SOURCE=$PROJECT/tests/tools/profile/data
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

	expect_status 1 phipmu report --by line "$PROJECT/tests/tools/capture/data/version-1.capture"
	expect_match "$output" 'is not a profile; --by'
}

flame_graph_on_a_full_disk_fails() {
	# shellcheck disable=SC2016
	expect_status 1 sh -c 'phipmu report --format svg "$0" >/dev/full' "$NATIVE"
	expect_match "$output" 'No space left'
}

# The tool does not outlive its first output here, as when head has had enough.
a_closed_pipe_leaves_no_links_behind() {
	with_perf :
	expect_status 141 perl -e '$SIG{PIPE} = "DEFAULT";
		pipe my $from, my $to; close $from; open STDOUT, ">&", $to; exec @ARGV' \
		phipmu report "$NATIVE" --format svg
	expect_no_links
}

# Long enough to be shortened in its frame, at either byte of a character.
a_flame_graph_keeps_names_outside_ascii() {
	cp -R "$NATIVE" result
	long=$(printf 'ö%.0s' $(seq 200))
	objcopy --redefine-sym "three_quarters=$long" --redefine-sym "one_quarter=x$long$(printf '\351')" \
		result/files/tmp/*/bin/app
	phipmu report result --format svg >flame.svg
	xmllint --nonet --noout flame.svg
	grep -qF "<title>$long (" flame.svg
	grep -qF "<title>x$long? (" flame.svg
	phipmu report result --format csv | grep -qF ",x$long\\xe9,"
}

# with_perf SCRIPT: it runs before each perf that is given our links, and the file "links" names them.
with_perf() {
	mkdir bin
	cat >bin/perf <<-EOF
		#!/bin/sh
		case \$* in *--symfs*) echo "\$*" | sed 's/.*--symfs \([^ ]*\).*/\1/' >links; $1 ;; esac
		exec $(command -v perf) "\$@"
	EOF
	chmod +x bin/perf
	PATH=$PWD/bin:$PATH
}

expect_no_links() {
	expect_match "$(cat links)" '^/tmp/phipmu\.'
	[ ! -e "$(cat links)" ] || fail "$(cat links) is left"
}

a_flame_graph_that_fails_leaves_nothing_behind() {
	with_perf :
	printf '#!/bin/sh\nreadlink /proc/$$/fd/0 >input; exit 3\n' >bin/flamegraph.pl
	chmod +x bin/flamegraph.pl
	expect_status 1 phipmu report "$NATIVE" --format svg
	expect_match "$output" 'flamegraph.pl failed'
	expect_match "$(cat input)" ' \(deleted\)$'
	expect_no_links
}

an_interrupt_leaves_no_links_behind() {
	# shellcheck disable=SC2016
	with_perf 'kill $PPID; exit'
	expect_status 143 phipmu report "$NATIVE" --format svg
	expect_no_links
}

# old_perf OPTION-REGEX: like those of CentOS 7.2 and 7.3, it refuses these.
# They have the field "period", but not for a profile that was recorded with -c.
old_perf() {
	mkdir -p bin
	cat >bin/perf <<-EOF
		#!/bin/sh
		[ "\$2" != -h ] || { $(PATH=$hosts command -v perf) "\$@" 2>&1 | grep -Ev '$1'; exit 129; }
		! printf '%s\n' "\$@" | grep -Eq '^--.*($1)' || exit 129
		exec $(PATH=$hosts command -v perf) "\$@"
	EOF
	chmod +x bin/perf
	PATH=$PWD/bin:$hosts
}

the_perf_of_centos_7_gives_every_view() {
	hosts=$PATH
	for lacking in 'period|inline' 'period|inline|full-source-path'; do
		old_perf "$lacking"
		expect_status 0 phipmu report "$NATIVE" --by line --source "$SOURCE"
		expect_match "$output" 'app\.c:5 +three_quarters .*1500000'
		expect_status 0 phipmu report "$NATIVE" --format svg
		expect_match "$output" '<title>three_quarters'
	done
	old_perf force
	expect_status 1 phipmu report "$NATIVE"
	expect_match "$output" "perf is too old"
	printf '#!/bin/sh\necho incompatible file format >&2\nexit 255\n' >bin/perf
	expect_status 1 phipmu report "$NATIVE"
	expect_match "$output" 'if a newer perf recorded it'
}

a_caller_may_ignore_sigchld() {
	expect_status 0 env --ignore-signal=CHLD phipmu report "$NATIVE"
}

run_tests a_version_1_profile_opens_whole a_version_1_offload_profile_opens_whole \
	lines_are_found_beside_a_module_that_this_host_lacks \
	a_report_without_lines_says_what_they_need files_saved_on_windows_give_the_same_table \
	a_cut_off_profile_is_refused_wherever_it_ends what_is_no_profile_is_refused_with_the_cause \
	flame_graph_on_a_full_disk_fails a_closed_pipe_leaves_no_links_behind \
	a_flame_graph_keeps_names_outside_ascii a_flame_graph_that_fails_leaves_nothing_behind \
	an_interrupt_leaves_no_links_behind a_caller_may_ignore_sigchld \
	the_perf_of_centos_7_gives_every_view
