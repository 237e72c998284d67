#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What the kernel makes of the real parts' layouts.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# describe OPTION...: leaves the APIC IDs, the last CPU's core and tile, and the nodes in $output.
describe() {
	# shellcheck disable=SC2016
	output=$("$PHIVM" --strict "$@" -- sh -c '
		cd /sys/devices/system
		last=cpu/cpu$(($(nproc) - 1))
		echo ids $(sed -n "s/^apicid.*: //p" /proc/cpuinfo)
		echo "core $(cat $last/topology/core_id) $(cat $last/topology/thread_siblings_list)"
		echo "tile $(cat $last/cache/index2/shared_cpu_list)"
		for node in node/node?; do
			echo "$node [$(cat $node/cpulist)] $(cat $node/distance)"
		done
		grep -m 1 ^flags /proc/cpuinfo
		lspci -n -v | awk -v RS= "{ print \$1, \$2, \$3, \$5, /Express/ ? \"express\" : \"plain\" }"')
}

siblings_are_numbered_a_whole_machine_apart() {
	describe --machine 7250 --smp 12 --set cpus-per-tile=8
	expect_match "$output" '^ids 0 4 288 1 5 289 2 6 290 3 7 291$'
	expect_match "$output" '^core 72 2,5,8,11$'
	expect_match "$output" '^flags.* rdtscp .* x2apic '
}

the_boxes_are_where_a_7210_has_them() {
	describe --machine 7210-no-tile0 --smp 2
	expect_match "$output" '^ids 8 288$'
	expect_match "$output" '^00:05.6 1101: 8086:7814 10\) express$'
	expect_match "$output" '^ff:08.2 0880: 8086:7843 10\) express$'
	expect_match "$output" '^ff:0a.0 0880: 8086:7841 10\) express$'
	expect_match "$output" '^ff:0c.1 1101: 8086:7817 10\) plain$'
	expect_match "$output" '^ff:0f.0 0880: 8086:7833 10\) plain$'
	expect_match "$output" '^ff:1f.2 0880: 8086:7835 10\) express$'
	expect_equal "$(echo "$output" | grep -c '^fe:.* 8086:782c')" 38
}

snc4_pairs_nodes_by_distance_alone() {
	describe --machine 7290 --smp 8 --set cluster=snc4
	expect_match "$output" '^node/node2 \[4-5\] 21 21 10 21 41 41 41 31$'
	expect_match "$output" '^node/node6 \[\] 41 41 41 31 41 41 10 41$'
	expect_equal "$(echo "$output" |
		awk '/^ids/ { for (i = 2; i <= NF; i++) printf "%d", int($i / 8) % 4 }')" 00112233
}

a_card_boots_on_its_last_core() {
	describe --machine se10p --smp 8 --set cpus-per-tile=4
	expect_match "$output" '^ids 240 0 1 2 3 241 242 243$'
	expect_match "$output" '^core 60 0,5-7$'
	expect_match "$output" '^tile 0,5-7$'
	expect_no_match "$output" 'rdtscp|x2apic'
}

run_tests siblings_are_numbered_a_whole_machine_apart the_boxes_are_where_a_7210_has_them \
	snc4_pairs_nodes_by_distance_alone a_card_boots_on_its_last_core
