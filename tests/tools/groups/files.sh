#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Group files, ours and LIKWID's, on made-up machines.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"
. "$TEST_DIR/../../harness/lib/made-up.sh"

LIKWID=/usr/share/likwid/perfgroups

knl_with_branches() {
	made_up_knl
	nodes 1 16
	counts $TYPE_RAW 0xc4 0 1000
	counts $TYPE_RAW 0xc5 0 50
	counts $TYPE_HARDWARE 1 0 8000
}

own_group() {
	cat <<-'EOF'
		phipmu-group 1
		summary mine
		event all = r00c4
		with bad = r00c5
		metric rate [ratio] = bad / all
		metric sums [events] <= max(all - 2 * bad, 3) + -4 * (1 + 1)
		metric nothing [ratio] = bad / (all - 1000)
	EOF
}

a_users_file_gives_its_metrics() {
	knl_with_branches
	own_group >mine.group
	faked stat -g mine.group -f csv -o out -- true
	expect_equal "$(value out rate) $(value out sums) $(field out sums total kind)" '0.05 892 upper-bound'
	expect_equal "$(value out nothing)" ''
	expect_match "$(faked stat -g ./mine.group -- true)" '^sums +<=892 '
}

a_file_may_be_saved_on_windows_and_typed_carelessly() {
	knl_with_branches
	{ printf '\357\273\277\r\n' && own_group | sed 's/^event/  EVENT /; s/ \/ /\//; s/$/ \r\n\r/'; } >mine.txt
	faked stat -g mine.txt -f csv -o out -- true
	expect_equal "$(value out rate)" 0.05
}

a_mistake_is_named_with_its_line() {
	knl_with_branches
	for case in 's/bad \/ all/bad \/ al/:5: .*al' 's/r00c5/nonsense/:4: .*nonsense' \
		's/\[ratio\] = bad \/ all/[furlongs] = bad/:5: .*furlongs' 's/bad \/ all/(bad/:5: ' \
		's/group 1/group 2/:1: .*format 1' 's/^with bad/with all/:4: .*all'; do
		own_group | sed "${case%%:*}" >mine.group
		expect_status 2 faked stat -g mine.group -- touch ran
		expect_match "$output" "mine.group:${case#*:}"
	done
	head -c 300000 /dev/zero | tr '\0' '#' >big.group
	expect_status 2 faked stat -g big.group -- touch ran
	expect_match "$output" '256 KiB'
	[ ! -e ran ]
}

a_metric_whose_event_was_not_counted_is_absent() {
	made_up_knl
	counts $TYPE_RAW 0xc4 0 1000
	counts $TYPE_RAW 0xc5 0 0 0
	own_group | sed 's/^with/event/' >mine.group
	faked stat -g mine.group -f csv -o out -- true
	expect_equal "$(field out rate total counted)/$(value out rate)/$(value out sums)" 0//
	expect_match "$(faked stat -g mine.group -- true)" '^rate +not counted$'
}

# As on CentOS 7.2, which can report that a member never ran.
a_member_has_its_leaders_time() {
	made_up_knl
	counts $TYPE_RAW 0xc4 0 1000
	counts $TYPE_RAW 0xc5 0 50 0
	own_group >mine.group
	faked stat -g mine.group -f csv -o out -- true
	expect_near "$(value out rate)" 0.05 1
}

several_groups_share_a_run() {
	knl_with_branches
	own_group >mine.group
	faked stat -g branch -g mine.group -f json -- true >out
	expect_equal "$(jq -r '.group + " " + (.metrics[0].value | tostring)' out | xargs)" 'branch 1000 mine 0.05'
}

every_metric_of_the_cores_has_a_known_answer() {
	# phipmu-knl and made-up.sh have the uncore's and the sensors'; the last two only borrow.
	for chip in knl knc; do
		phipmu list --groups --cpu $chip --json |
			jq -r --arg chip $chip '.[] | "\($chip) \(.name) \(.metrics[].name)"'
	done | grep -Ev '^knl (mem|cha) | (power|summary|live) |^knl clock package' | sort -u >metrics
	expect_equal "$(awk '/^kn/ { print $1, $3, $4 }' "$TEST_DIR/data/answers" | sort -u)" "$(cat metrics)"
}

the_cards_power_comes_from_its_sensors() {
	made_up_knc
	put sys/class/micras/power '113000000\n112000000\n115000000\n200000000\n1\n2\n3\n30000000 1 1\n0 0 0\n45000000 1 1'
	faked stat -g power -f csv -o out -- sleep 0.2
	expect_equal "$(value out card_power) $(value out core_power) $(value out memory_power)" '113 30 45'
	expect_equal "$(value out uncore_power)" ''
	expect_near "$(value out card_energy)" "113 * $(field out card_energy total seconds)" 0.1
}

the_temperature_is_the_hottest_cores() {
	made_up_knl
	put sys/devices/platform/coretemp.0/hwmon/hwmon1/temp2_input 51000
	put sys/devices/platform/coretemp.0/hwmon/hwmon1/temp3_input 64000
	faked stat -g power -f csv -o out -- true
	expect_equal "$(value out temperature)/$(value out package_power)" 64/
}

# expect_all_plan FOLDER COUNT: each of LIKWID's files, and a group of ours under its name.
expect_all_plan() {
	set -- "$2" "$LIKWID/$1"/*.txt
	expect_between $(($# - 1)) "$1" 99
	shift
	for file; do
		expect_status 0 phipmu stat --dry-run -g "$file"
		expect_match "$output" '^[0-9]+ counters'
		expect_status 0 phipmu stat --dry-run -g "$(basename "$file" .txt)"
	done
}

all_of_likwids_groups_work_as_files_and_as_names() {
	made_up_knl
	nodes 1 16
	expect_all_plan knl 18
	made_up_knc
	expect_all_plan phi 24
}

likwids_files_give_likwids_metrics() {
	knl_with_branches
	counts $TYPE_HARDWARE 0 0 16000
	counts $TYPE_HARDWARE 9 0 16000
	counts $TYPE_RAW 0xc0 0 8000
	counts $TYPE_RAW 0x3c 0 16000
	counts_in_boxes $TYPE_IMC 6 0x103 400
	counts_in_boxes $TYPE_IMC 6 0x203 50
	faked stat -g $LIKWID/knl/BRANCH.txt -f csv -o out -- true
	expect_equal "$(value out CPI) $(value out 'Branch misprediction ratio')" '2 0.05'
	faked stat -g $LIKWID/knl/MEM.txt -f csv -o out -- true
	expect_near "$(value out 'Memory data volume [GBytes]' | awk '{ print $1 * 1e9 }')" $((6 * 450 * 64)) 0.01
}

likwids_own_folder_and_event_sets_work() {
	knl_with_branches
	mkdir -p .likwid/groups/knl
	printf 'SHORT x\n\nEVENTSET\nPMC0 BR_INST_RETIRED_ALL_BRANCHES\n\nMETRICS\nHalf of it PMC0/2\n' \
		>.likwid/groups/knl/MINE.txt
	HOME=$PWD faked stat -g MINE -f csv -o out -- true
	expect_equal "$(value out 'Half of it')" 500
	faked stat -g BR_MISP_RETIRED_ALL_BRANCHES:PMC1 -f csv -o out -- true
	expect_equal "$(value out BR_MISP_RETIRED_ALL_BRANCHES:PMC1)" 50
	faked stat -g GENERIC_EVENT:PMC0:CONFIG=0xC5:UMASK=0x00 -f csv -o out -- true
	expect_equal "$(value out GENERIC_EVENT:PMC0)" 50
}

run_tests a_member_has_its_leaders_time \
	a_users_file_gives_its_metrics a_file_may_be_saved_on_windows_and_typed_carelessly \
	a_mistake_is_named_with_its_line a_metric_whose_event_was_not_counted_is_absent \
	several_groups_share_a_run every_metric_of_the_cores_has_a_known_answer \
	the_cards_power_comes_from_its_sensors the_temperature_is_the_hottest_cores \
	all_of_likwids_groups_work_as_files_and_as_names likwids_files_give_likwids_metrics \
	likwids_own_folder_and_event_sets_work
