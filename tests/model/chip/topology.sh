#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What the kernel makes of the machines that phivm describes.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# describe OPTION...: leaves the last CPU's core and tile, and the nodes, in $output.
describe() {
	# shellcheck disable=SC2016
	output=$("$PHIVM" --strict "$@" -- sh -c '
		cd /sys/devices/system
		last=cpu/cpu$(($(nproc) - 1))
		echo "core $(cat $last/topology/thread_siblings_list)"
		echo "tile $(cat $last/cache/index2/shared_cpu_list) $(cat $last/cache/index2/size)"
		for node in node/node?; do
			echo "$node [$(cat $node/cpulist)] $(cat $node/distance)"
		done
		dmesg | grep "Perf.*Events"')
}

has_68_cpus_in_tiles_of_8() {
	describe --smp 68
	expect_match "$output" '^core 64-67$'
	expect_match "$output" '^tile 64-67 1024K$'
	expect_match "$output" '^node/node0 \[0-67\] 10 31$'
	expect_match "$output" '^node/node1 \[\] 31 10$'
}

pairs_each_cluster_with_its_mcdram() {
	describe --cpu knm --smp 4 --set cluster=snc2 --append phi_pmu=off
	expect_match "$output" 'Knights Landing/Mill'
	expect_match "$output" '^tile 2-3 '
	expect_match "$output" '^node/node1 \[2-3\] 21 10 41 31$'
	expect_match "$output" '^node/node2 \[\] 31 41 10 41$'
}

hybrid_mode_caches_ddr_beside_an_mcdram_node() {
	"$PHIVM" --strict --memory hybrid --add "$SUITE/bin/workload" -- sh -ec '
		workload read mcdram 1
		perf stat -a -x, --log-fd 1 -e uncore_edc_uclk/event=2,umask=3/ workload read ddr 3 8
		' >hits
	expect_between "$(awk -F, '{ print $1 / (3 * 16384) }' hits)" 7 12
}

can_be_another_cpu() {
	describe --set cpu-model=0x4d
	expect_match "$output" 'Silvermont'
}

run_tests has_68_cpus_in_tiles_of_8 pairs_each_cluster_with_its_mcdram \
	hybrid_mode_caches_ddr_beside_an_mcdram_node can_be_another_cpu
