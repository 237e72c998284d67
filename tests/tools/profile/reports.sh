#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2154
# phipmu report, on the host, of profiles from the virtual card.

. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/checks.sh"

stripped_program_is_unresolved() {
	expect_status 0 phipmu report "$SPLIT"
	expect_no_match "$output" three_quarters
	expect_match "$(echo "$output" | sed -n '/^Unresolved/,$p')" '/bin/app$'
}

symbols_resolve_it_to_75_and_25() {
	expect_split "$SPLIT" --symbols . --symbols "$SYMBOLS"
	expect_status 0 phipmu report "$SPLIT" --symbols "$SYMBOLS"
	expect_match "$(echo "$output" | grep -m 1 -e quarter)" three_quarters
	expect_no_match "$(echo "$output" | sed -n '/^Unresolved/,$p')" '/bin/app$'
}

# The model takes two cycles for each instruction.
cpi_is_cycles_per_instruction() {
	table=$(phipmu report "$SPLIT" --symbols "$SYMBOLS" --format CSV)
	expect_between "$(cell "$table" three_quarters cpi)" 1.9 2.1
}

k1om_file_gives_functions_and_lines() {
	cp "$SYMBOLS/app" .
	mark_as_k1om app
	expect_match "$(readelf -h app)" K1OM
	expect_split "$SPLIT" --symbols .
	expect_match "$(phipmu report "$SPLIT" --symbols . --by line)" 'workload\.h:[0-9]+'
}

host_build_is_not_taken_for_a_k1om_card() {
	cp -R "$SPLIT" result
	sed -i 's/^machine .*/machine k1om/' result/info
	expect_status 0 phipmu report result --symbols "$SYMBOLS"
	expect_no_match "$output" three_quarters
	expect_match "$output" 'app is another build'
}

renamed_file_is_found_by_build_id() {
	mkdir -p 'deep/er down'
	cp "$SYMBOLS/app" 'deep/er down/other'
	expect_split "$SPLIT" --symbols deep
}

debug_file_resolves_a_dynamic_program() {
	expect_match "$(cell "$(phipmu report "$RESULTS/dynamic" --format csv)" /app function)" unknown
	objcopy --only-keep-debug "$SYMBOLS/app-dynamic" app.debug
	expect_split "$RESULTS/dynamic" --symbols .
}

debug_file_gives_a_static_program_no_wrong_names() {
	objcopy --only-keep-debug "$SYMBOLS/app" app.debug
	table=$(phipmu report "$SPLIT" --symbols . --format csv)
	expect_match "$(cell "$table" /bin/app function)" 'unknown|three_quarters'
}

another_build_is_named_and_not_used() {
	cp "$(command -v phipmu)" app
	expect_status 0 phipmu report "$SPLIT" --symbols .
	expect_match "$output" '/bin/app .*\./app is another build'
}

bare_perf_data_is_read() {
	expect_split "$SPLIT/perf.data" --symbols "$SYMBOLS"
}

modules_and_threads_add_up() {
	table=$(phipmu report "$SPLIT" --by module --format csv)
	expect_between "$(cell "$table" /bin/app percent)" 90 100
	cycles=$(cell "$table" /bin/app cycles:u)
	table=$(phipmu report "$SPLIT" --by Thread --format csv)
	expect_between "$(cell "$table" ,app, cycles:u)" "$cycles" $((cycles + cycles / 50))
}

lines_show_their_source() {
	mkdir moved
	sed 's/asm volatile/MOVED &/' "$PROJECT/tests/harness/lib/workload.h" >moved/workload.h
	number=$(grep -n MOVED moved/workload.h | cut -d: -f1)
	table=$(phipmu report "$SPLIT" --symbols "$SYMBOLS" --source moved --by line --format csv)
	expect_match "$(cell "$table" three_quarters line)" "/workload\.h:$number$"
	expect_match "$(cell "$table" three_quarters source)" '^"MOVED asm volatile'
}

odd_names_stay_text() {
	name="@f<a, \"b\">(int (*)[2]);\\' 7"
	symbol=$(nm "$SYMBOLS/app" | grep -o 'three_quarters.*')
	objcopy --redefine-sym "$symbol=$name" "$SYMBOLS/app" app

	phipmu report "$SPLIT" --symbols . --format json >report.json
	expect_equal "$(python3 -c '
import json
print(json.load(open("report.json"))[0]["function"])')" "$name"
	table=$(phipmu report "$SPLIT" --symbols . --format csv)
	expect_match "$table" ',"'\''@f<a, ""b"">.* 7",/tmp/'

	phipmu report "$SPLIT" --symbols . --format svg >flame.svg
	xmllint --nonet --noout flame.svg
	expect_match "$(grep '<title>@f' flame.svg)" "__'_7 \(.* (6[89]|7[0-7])\.[0-9]+%"
}

flame_graph_is_75_and_25() {
	phipmu report "$SPLIT" --symbols "$SYMBOLS" --format svg >flame.svg
	xmllint --nonet --noout flame.svg
	expect_between "$(sed -n 's/.*<title>three_quarters.* \([0-9.]*\)%.*/\1/p' flame.svg)" 68 77
	expect_between "$(sed -n 's/.*<title>one_quarter.* \([0-9.]*\)%.*/\1/p' flame.svg)" 22 27
}

kernel_functions_are_named() {
	table=$(phipmu report "$RESULTS/system" --format csv)
	expect_between "$(cell "$table" ',(read_zero|vfs_read),.kernel' cycles)" 200003 1e12
}

kernel_is_unresolved_without_its_symbols() {
	cp -R "$RESULTS/system" result
	rm result/kallsyms
	expect_status 0 phipmu report result
	expect_no_match "$output" 'vfs_read'
	expect_match "$output" 'samples +.kernel.kallsyms.'
}

flame_graph_has_the_callers() {
	phipmu report "$RESULTS/system" --format svg >flame.svg
	entry='(do_syscall_64|system_call_fastpath)'
	expect_between "$(sed -En "s/.*<title>$entry .* ([0-9.]*)%.*/\\2/p" flame.svg |
		awk '{ sum += $1 } END { print sum }')" 20 100
}

# Three quarters of 2000000 turns, of two instructions and four cycles each.
an_event_named_twice_is_not_counted_twice() {
	table=$(phipmu report "$RESULTS/twice.data" --symbols "$SYMBOLS" --format csv)
	expect_match "$table" '^percent,cycles:u,function'
	expect_between "$(cell "$table" three_quarters cycles:u)" 5700000 6300000
}

# Of what was recorded to a pipe, "perf evlist" makes the names up.
samples_of_an_unlisted_event_are_not_dropped() {
	expect_status 1 phipmu report "$RESULTS/piped.data"
	expect_match "$output" "samples of 'cycles:u', but lists no such event"
}

report_tells_a_capture_from_a_profile() {
	mkdir csv
	echo neither >file
	expect_status 1 phipmu report --format csv file
	expect_match "$output" 'capture'
	expect_status 0 phipmu report --help
	expect_match "$output" '--symbols'
	expect_match "$output" 'heat map'
}

bad_options_are_refused() {
	expect_status 2 phipmu report "$SPLIT" --by color
	expect_match "$output" "'color'.*function"
	expect_status 2 phipmu report "$SPLIT" --format svg --by line
	expect_status 2 phipmu report "$SPLIT" --symbols nowhere
	expect_match "$output" 'nowhere'
}

RESULTS=$(mktemp -d) || exit
trap 'rm -rf "$RESULTS"' EXIT
SYMBOLS=$SUITE/tools/profile/symbols SPLIT=$RESULTS/split

"$PHIVM" --cpu knc --kernel "$PHIVM_KERNEL" --strict --add "$SUITE/tools/profile" \
	--add /usr/sbin/dropbear --add /usr/bin/dropbearkey --add /usr/bin/socat \
	--add /usr/bin/ssh --add /usr/bin/ssh-keygen --add /bin/tar \
	-- /opt/profile/record-samples >"$RESULTS/archive" || exit
tar -C "$RESULTS" -xzf "$RESULTS/archive" || exit

run_tests stripped_program_is_unresolved symbols_resolve_it_to_75_and_25 \
	cpi_is_cycles_per_instruction k1om_file_gives_functions_and_lines \
	host_build_is_not_taken_for_a_k1om_card renamed_file_is_found_by_build_id \
	debug_file_resolves_a_dynamic_program debug_file_gives_a_static_program_no_wrong_names \
	another_build_is_named_and_not_used bare_perf_data_is_read modules_and_threads_add_up \
	lines_show_their_source odd_names_stay_text flame_graph_is_75_and_25 \
	kernel_functions_are_named kernel_is_unresolved_without_its_symbols \
	flame_graph_has_the_callers an_event_named_twice_is_not_counted_twice \
	samples_of_an_unlisted_event_are_not_dropped report_tells_a_capture_from_a_profile \
	bad_options_are_refused
