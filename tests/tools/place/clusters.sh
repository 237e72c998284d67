#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# In SNC-4, where node 2 is nearest to MCDRAM node 7, and node 3 to 6.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

picks_mcdram_by_distance() {
	need_model
	make_plan -- arrays a:2:8
	for pair in 0:4 2:7 3:6; do
		apply -- taskset -c "$(cat "/sys/devices/system/node/node${pair%:*}/cpulist")" arrays a:2:0
		expect_equal "$(on_node a "${pair#*:}")" 100
	done
}

a_process_of_all_clusters_uses_all() {
	need_model
	make_plan -- arrays a:2:8
	apply -- arrays a:2:0
	expect_equal "$(cat pages)" 'a 0 0 0 0 25 25 25 25'
}

run_tests picks_mcdram_by_distance a_process_of_all_clusters_uses_all
