#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The groups of Knights Corner.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

# The model takes two cycles for an instruction.
reports_cpi_without_root() {
	need_model
	as-user 'phipmu stat -g cpi -f csv -- workload loop 10000000' >out
	expect_near "$(value out instructions)" 20000000 10
	expect_near "$(value out cpi)" 2 5
	expect_equal "$(field out cpi total scaled)" 0
}

# The group's five events take turns and are scaled by time, which a busy host
# distorts. So the amount is checked on its main event alone.
reports_memory_bandwidth_in_gb_per_second() {
	need_model
	phipmu stat -g mem -o out -- workload read any 4 100
	expect_match "$(cat out)" '^memory_read +~[1-9][0-9]{6,} +bytes +~[0-9.]+ GB/s$'
	phipmu stat -e L2_DATA_READ_MISS_MEM_FILL:u -f csv -o out -- workload read any 4 20
	expect_near "$(value out L2_DATA_READ_MISS_MEM_FILL:u)" $((20 * 65536)) 1
}

reports_misses_in_l1() {
	need_model
	phipmu stat -g cache -f csv -o out -- workload read any 4 40
	expect_between "$(value out l1_read_miss_rate)" 0.2 1
}

# The model has 8 elements in each vector instruction, which awk uses for its sums.
reports_vector_intensity_on_all_cpus() {
	need_model
	phipmu stat -g vector -a -f csv -o out -- awk 'BEGIN { for (i = 0; i < 3000; i++) x += i / 3 }'
	expect_near "$(value out vector_intensity)" 8 5
}

run_tests reports_cpi_without_root reports_memory_bandwidth_in_gb_per_second reports_misses_in_l1 \
	reports_vector_intensity_on_all_cpus
