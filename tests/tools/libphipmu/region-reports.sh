#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# How regions add up over threads, and how they are written.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/lib/regions.sh"

# expect_sum 'DEPTH:NAME:CALLS...' SCRIPT...: see region-script.c.
expect_sum() {
	wanted=$1
	shift
	counted region-script csv "$@" >report
	expect_equal "$(awk -F, '$1 == "all" { print $2 ":" $3 ":" $4 }' report | xargs)" "$wanted"
}

a_team_under_the_main_threads_region_has_one_total() {
	set -- 'run solve * . .'
	for _ in $(seq 15); do
		set -- "$@" 'solve .'
	done
	counted region-script table "$@" >report
	expect_equal "$(awk '$1 == "all" { print $2, $3, $4 }' report | xargs)" 'run 1 30 solve 16 160'
	# The main thread's own rows still nest.
	expect_match "$(sed -n 5p report)" '^[0-9 ]{8}   solve +1 +10$'
}

a_team_in_two_places_has_one_total() {
	expect_sum '0:setup:1 0:solve:4 0:run:1' 'setup solve . . run solve * . .' 'solve . solve .'
}

what_is_inside_a_teams_region_goes_with_it() {
	expect_sum '0:run:1 1:log:1 0:step:3 1:fill:3 0:fill:3' \
		'run log . step fill . . fill . * .' 'step fill . . fill .' 'step fill . . fill .'
}

a_team_whose_leader_is_not_the_main_thread_has_one_total() {
	expect_sum '0:run:1 0:solve:3' '*' 'run solve . .' 'solve .' 'solve .'
}

threads_that_nest_alike_keep_their_places() {
	expect_sum '0:run:2 1:io:2 0:io:2' 'run io . . io . *' 'run io . . io .'
	expect_sum '0:io:1 0:run:1 1:io:1' 'io . *' 'run io . .'
}

a_recursive_call_is_not_added_to_its_caller() {
	expect_sum '0:run:1 0:sort:2 1:split:1 2:sort:1' 'run sort split sort . . . * .' 'sort .'
}

marks_counts_of_user_mode_only() {
	events='Instructions,page-faults:uk,task-clock,branches:u'
	counted region-script table 'a .' >report
	expect_equal "$(sed -n '3,$p' report)" 'user mode only: Instructions, branches:u
> multiplexed: counted for only part of the time'
	expect_equal "$(counted region-script csv 'a .' | sed 5q)" \
		'thread,depth,region,calls,event,count,multiplexed,user_only
all,0,a,1,Instructions,1000,0,1
all,0,a,1,page-faults:uk,10,0,0
all,0,a,1,task-clock,7,0,0
all,0,a,1,branches:u,100,1,1'
	events=page-faults:k
	expect_no_match "$(counted region-script table 'a .')" 'user mode'
}

calls_an_event_by_its_name_term() {
	events='cpu/event=0xc4,name=Sprünge/, cpu/event=0xc4,umask=0/'
	expect_equal "$(counted region-script csv 'a .' | sed -n 2,3p)" 'all,0,a,1,Sprünge,5,0,1
all,0,a,1,"cpu/event=0xc4,umask=0/",5,0,1'
	expect_match "$(counted region-script table 'a .')" 'calls {10}Sprünge  cpu/event=0xc4,umask=0/$'
}

keeps_the_table_in_line_whatever_the_names() {
	counted region-script table "$(printf 'größe . a\nb . \377%%s .')" >report
	expect_equal "$(sed 4q report)" 'thread   region      calls      page-faults
all      größe           1               10
all      a\x0ab          1               10
all      \xff%s          1               10'
}

# Python's decoder says what is UTF-8, and its reader what is CSV.
any_name_comes_back_from_the_csv() {
	fake_counts
	python3 - "$SUITE/tools/libphipmu/programs/region-script" <<-'END'
		import csv, io, random, subprocess, sys
		random.seed(1)
		tails = b"\x80\x8f\x90\x9f\xa0\xbf"
		edges = b',"\n\r=a\x7f\xc0\xc1\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5\xf8\xff' + tails
		names = sorted({bytes(random.choices(edges, k=4)) for _ in range(200)} |
		               {bytes([first, second, *random.choices(tails, k=2)])
		                for first in edges for second in tails})
		report = subprocess.check_output([sys.argv[1], "csv", "*", *(name + b" ." for name in names)])
		rows = csv.DictReader(io.StringIO(report.decode(), newline=""), strict=True)
		found = [row["region"] for row in rows if row["thread"] == "all" and row["count"] == "10"]
		wanted = [("'" if name[0] in b"=\r" else "") + name.decode(errors="backslashreplace")
		          for name in names]
		assert found == wanted, set(found) ^ set(wanted)
	END
}

threads_with_four_names_each_cost_linearly() {
	expect_linear threads_together 2720
}

short_lives_cost_linearly() {
	expect_short_lives_linear 2000
}

run_tests a_team_under_the_main_threads_region_has_one_total a_team_in_two_places_has_one_total \
	what_is_inside_a_teams_region_goes_with_it \
	a_team_whose_leader_is_not_the_main_thread_has_one_total \
	threads_that_nest_alike_keep_their_places a_recursive_call_is_not_added_to_its_caller \
	marks_counts_of_user_mode_only calls_an_event_by_its_name_term \
	keeps_the_table_in_line_whatever_the_names \
	any_name_comes_back_from_the_csv threads_with_four_names_each_cost_linearly \
	short_lives_cost_linearly
