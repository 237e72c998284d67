#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Bad requests are refused by name, before anything is built or booted.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# refused MESSAGE OPTION...
refused() {
	message=$1
	shift
	expect_status 125 env XDG_CACHE_HOME="$PWD" "$PHIVM" "$@" -- true
	expect_match "$output" "$message"
	[ ! -e phi-pmu ] || fail "something was built first"
}

refuses_an_unknown_kernel() {
	refused "'stok' is neither a file nor one of .*stock" --kernel stok
}

refuses_a_file_that_is_no_kernel() {
	refused 'not an x86 kernel image' --kernel /bin/sh
}

refuses_an_impossible_machine() {
	refused "unknown fault 'wrap'; choose from .*near-wrap" --fault wrap
	refused "needs a box such as imc_2, not 'imc_6'" --fault absent-box=imc_6
	refused "needs a PCI box" --fault all-ones=cha_0
	refused "must be an MSR's number, not 'e00'" --fault msr-fault=e00
	refused "takes no argument" --fault carry=1
	refused "needs an uncore" --cpu knc --fault carry
	refused "neither MCDRAM nor clusters" --cpu knc --memory cache
	refused "choose from tile, core, thread" --set offcore-scope=chip
	refused "from 1 to 16777216, not '0'" --set core-scale=0
	refused "cannot be shared evenly" --set cluster=snc4
	refused "from 1 to 255, not 272; --machine allows more" --smp 272
	refused "has 256 CPUs to choose from, not 272" --machine 7210 --smp 272
	refused "the se10p is a knc, not a knl" --machine ' SE10P' --cpu knl
	refused "leave one of the 4 clusters empty" --machine 7250 --smp 3 --set cluster=snc4
}

refuses_a_missing_file() {
	refused 'absent: no such file' --add absent
}

refuses_two_files_of_one_name() {
	mkdir a b
	touch a/app b/app
	refused 'more than one file is called app' --add a/app --add b/app
}

refuses_more_than_the_guest_can_hold() {
	truncate --size=257M large
	refused 'limit of 256 MiB' --add large
}

refuses_a_command_line_that_the_kernel_would_cut() {
	refused '2047 characters' --append "$(printf %03000d 0)"
}

refuses_a_trace_that_cannot_be_written() {
	refused 'absent/trace' --trace absent/trace
}

refuses_a_log_that_it_could_not_read_back() {
	refused '/dev/null is not a regular file' --console /dev/null
	refused '/dev/null is not a regular file' --strict --errors /dev/null
	refused 'log is named for two purposes' --trace log --errors ./log
}

keeps_a_file_that_is_in_the_sockets_place() {
	echo precious >notes
	refused 'notes exists, and is not a socket' --socket notes
	expect_equal "$(cat notes)" precious
}

refuses_a_source_variable_that_names_no_such_tree() {
	export LINUX_SOURCE=/etc
	refused 'LINUX_SOURCE=/etc is not a linux source tree'
}

run_tests \
	refuses_an_unknown_kernel \
	refuses_a_file_that_is_no_kernel \
	refuses_an_impossible_machine \
	refuses_a_missing_file \
	refuses_two_files_of_one_name \
	refuses_more_than_the_guest_can_hold \
	refuses_a_command_line_that_the_kernel_would_cut \
	refuses_a_trace_that_cannot_be_written \
	refuses_a_log_that_it_could_not_read_back \
	keeps_a_file_that_is_in_the_sockets_place \
	refuses_a_source_variable_that_names_no_such_tree
