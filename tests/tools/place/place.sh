#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Making a plan and applying it, in flat mode.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

THREE='cold:8:1 hot:8:12 warm:8:3'

# line_of FILE COMMENT, as the build has noted it
line_of() {
	echo "$1:$(grep -F "$1" "$TEST_DIR/lines" | grep -F "$2" | cut -d: -f2)"
}

# shellcheck disable=SC2086 # a list of arrays
with_room_for_one_array_of_three_the_hot_one_moves() {
	need_model
	with_setting $PARANOID 2
	chmod 777 .
	as-user "cd $PWD; phipmu place --budget 8M -c 199 -f csv -o plan -- arrays $THREE" >report 2>notes
	expect_equal "$(ranked 1 name) $(ranked 1 where)" "main $(line_of arrays.c second)"
	expect_equal "$(ranked 2 where) $(ranked 3 where)" "$(line_of arrays.c third) $(line_of arrays.c first)"
	expect_near "$(ranked 1 percent)" 75 3
	expect_equal "$(ranked 1 MiB) $(ranked 1 placed_MiB) $(ranked 2 placed_MiB)" '8 8 0'
	expect_match "$(cat notes)" 'takes 8.0 of 8.0 MiB, for an estimated 7[3-6]\.'
	expect_match "$(cat notes)" 'no site explains 0\.[0-9]% '

	as-user "cd $PWD; phipmu place --apply plan -- arrays $THREE" >pages
	expect_equal "$(on_node cold) $(on_node hot) $(on_node warm)" '0 100 0'
	expect_between "$(mcdram_share arrays $THREE)" 0 0.02
	# The kernel reads each array once more, when it clears its pages.
	expect_between "$(mcdram_share phipmu place --apply plan -- arrays $THREE)" 0.6 0.7
}

every_way_to_allocate_is_covered_and_shares_the_room() {
	need_model
	make_plan --budget 7M -- ways
	expect_match "$(cat report)" ',table,static in ways,'
	expect_match "$(cat notes)" 'no site explains [01]\.[0-9]% '
	apply -- ways
	cat pages
	expect_equal "$(awk '$3 >= 95 { print $1 }' pages | xargs)" \
		'static malloc calloc realloc memalign aligned_alloc valloc posix_memalign mmap mremap inherited child thread'
	expect_between "$(on_node cold)" 0 7
	expect_no_match "$(cat notes)" warning
}

cpp_and_fortran_have_their_own_lines() {
	need_model
	make_plan --budget 4M -- vectors
	expect_equal "$(ranked 1 name) $(ranked 1 where)" "main $(line_of vectors.cpp 'the vector')"
	apply -- vectors
	expect_equal "$(on_node cold) $(on_node vector) $(on_node new)" '0 100 100'
	make_plan --budget 4M -- fields
	expect_equal "$(ranked 1 where) $(ranked 2 name)" "$(line_of fields.f90 'the field') block_"
	apply -- fields
	expect_equal "$(on_node cold) $(on_node allocate) $(on_node common)" '0 100 100'
}

a_person_can_edit_the_plan() {
	need_model
	make_plan --budget 2M -- sh -c 'arrays a:2:1 b:2:8; :'
	sed -i 's/^site/#site/; t; s/^#site \([0-9a-f]*\) all/  SITE \1  1 MiB/; s/$/\r/' plan
	apply -- arrays a:2:0 b:2:0
	expect_equal "$(on_node a) $(on_node b)" '50 0'
}

a_larger_run_keeps_to_the_budget() {
	need_model
	make_plan --budget 4M -- arrays a:4:8
	apply -- arrays a:16:0
	expect_equal "$(on_node a)" 25
	expect_match "$(cat notes)" 'outgrew the budget of 4.0 MiB'
	apply --budget 1G -- arrays a:16:0
	expect_equal "$(on_node a)" 100
}

a_full_mcdram_spills_and_says_so() {
	need_model
	make_plan --budget 1G -- arrays a:2:8
	leave_free 60
	apply -- arrays a:120:0
	expect_between "$(on_node a)" 30 60
	expect_match "$(cat notes)" 'MCDRAM was full, and [0-9]+ pages'
}

another_build_is_noticed() {
	need_model
	cp "$TEST_DIR/programs/arrays" app
	make_plan -- ./app a:2:8
	cp app moved
	apply -- ./moved a:2:0
	expect_equal "$(on_node a)" 100
	apply -- rebuilt a:2:0
	expect_equal "$(on_node a)" 0
	expect_match "$(cat notes)" 'for another program, or another build'
	cp "$TEST_DIR/programs/rebuilt" app
	expect_status 1 phipmu place --apply plan -- ./app a:2:0
	expect_equal "$output" "phipmu place: plan is for another build of ./app; make a new plan with 'phipmu place -o'"
}

the_commands_fate_is_passed_on() {
	need_model
	expect_status 1 phipmu place -o plan -- workload read any 2
	expect_match "$output" 'workload is static'
	[ ! -e plan ]
	expect_status 3 phipmu place -c 199 -o plan -- sh -c 'arrays a:2:8; exit 3'
	expect_status 3 phipmu place --apply plan -- sh -c 'exit 3'
	expect_equal "$(find /tmp -maxdepth 1 -name 'phipmu.*')" ''
}

run_tests with_room_for_one_array_of_three_the_hot_one_moves \
	every_way_to_allocate_is_covered_and_shares_the_room cpp_and_fortran_have_their_own_lines \
	a_person_can_edit_the_plan a_larger_run_keeps_to_the_budget a_full_mcdram_spills_and_says_so \
	another_build_is_noticed the_commands_fate_is_passed_on
