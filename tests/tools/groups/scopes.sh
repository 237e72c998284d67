#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Whom stat counts and in which parts, its summary, and power: on two tiles of two CPUs.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

TURNS=5000000

tile_of() {
	echo $(($(cat "/sys/devices/system/cpu/cpu$1/topology/core_id") / 2))
}

splits_a_command_by_cpu_core_tile_and_node() {
	need_model
	# Kernels differ in how they number the CPUs.
	for far in 1 2 3; do
		[ "$(tile_of $far)" = "$(tile_of 0)" ] || break
	done
	for part in "cpu:$far" "core:$(cat "/sys/devices/system/cpu/cpu$far/topology/core_id")" \
		"tile:$(tile_of "$far")" node:0; do
		phipmu stat -e branches:u --per "${part%:*}" -f csv -o out -- sh -c "
			taskset -c $far workload loop $((3 * TURNS)); taskset -c 0 workload loop $TURNS"
		[ "${part%:*}" = node ] && expected=4 || expected=3
		expect_near "$(value out branches:u "${part%:*}${part#*:}")" $((expected * TURNS)) 10
		expect_near "$(value out branches:u)" $((4 * TURNS)) 10
	done
}

counts_only_the_chosen_cpus() {
	need_model
	phipmu stat -e branches:u -C 1,2 -f csv -o out -- sh -c "
		taskset -c 2 workload loop $TURNS; taskset -c 3 workload loop $((3 * TURNS))"
	expect_near "$(value out branches:u)" $TURNS 3
}

# The process begins its work once the first interval shows that it is being counted.
follows_a_process_of_ones_own_to_its_end() {
	need_model
	with_setting $PARANOID 2
	chmod 777 .
	as-user "cd $PWD; mkfifo gate; sh -c 'read go <gate; workload loop $TURNS; :' &
		phipmu stat -e branches -p \$! -I 100 -f csv -o out &
		until [ -s out ]; do sleep 0.2; done; echo >gate; wait"
	expect_near "$(value out branches | awk '{ sum += $1 } END { print sum }')" $TURNS 3
	expect_status 1 as-user 'phipmu stat -p 1 -- true'
	expect_match "$output" 'Only its own user, or root'
}

the_summary_has_speed_traffic_and_power() {
	need_model
	phipmu stat -f csv -o out -- workload read mcdram 4 40
	expect_between "$(value out mcdram_read)" $((160 << 20)) $((320 << 20))
	expect_between "$(value out l2_hit_rate)" 0 0.2
	expect_near "$(value out package_power)" 42 10
}

without_root_the_summary_says_what_it_lacks() {
	need_model
	with_setting $PARANOID 2
	expect_status 0 as-user "phipmu stat -- workload loop $TURNS"
	expect_match "$output" '^ipc +0\.(5000|4999)$'
	expect_match "$output" 'some metrics are left out: .*needs root'
	expect_no_match "$output" 'ddr_read|package_power'
}

power_is_that_of_the_model() {
	need_model
	phipmu stat -g power -f csv -o out -- sleep 1
	expect_near "$(value out package_power)" 42 5
	expect_near "$(value out package_energy)" "42 * $(field out package_energy total seconds)" 5
	expect_near "$(value out dram_power)" 2.3 5
	expect_near "$(value out dram_energy)" "2.3 * $(field out dram_energy total seconds)" 5
	expect_equal "$(value out temperature)" ''
}

top_puts_the_busy_tile_and_process_first() {
	need_model
	taskset -c 3 workload read mcdram 4 1000000 &
	trap 'kill $!' EXIT
	taskset -c 3 phipmu top -I 1s -n 2 | tac | sed '/, last /q' | tac >view
	expect_match "$(cat view)" 'mcdram_read +0\.[0-9]*[1-9][0-9]* +GB/s'
	expect_match "$(cat view)" 'package_power +4[0-4]\.[0-9]+ +watts'
	expect_match "$(grep -A 1 '^tile' view | tail -n 1)" "^ *$(tile_of 3) .* 0\.[0-4][0-9]+$"
	expect_match "$(grep -A 2 'pid' view)" "^ *$! .* workload$"
}

run_tests splits_a_command_by_cpu_core_tile_and_node counts_only_the_chosen_cpus \
	follows_a_process_of_ones_own_to_its_end the_summary_has_speed_traffic_and_power \
	without_root_the_summary_says_what_it_lacks power_is_that_of_the_model \
	top_puts_the_busy_tile_and_process_first
