#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What owners of the chip type, and the counting examples of Documentation/knl-core.rst.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/lib/knl.sh"

# 8 MiB. "workload" first writes to each page, which the kernel clears line by line.
LINES=131072

perf_stat_tells_mcdram_from_ddr() {
	need_knl
	need perf-stat
	need_model
	for memory in mcdram ddr; do
		perf stat -x ';' -o $memory -e cpu/config=0x004301b7,config1=0x0000003F80608000/ \
			-e cpu/config=0x004302b7,config1=0x0000003F81808000/ \
			workload read $memory 8 4
	done
	expect_between "$(count_of 3F80608000 mcdram)" $((4 * LINES)) $((6 * LINES))
	expect_between "$(count_of 3F81808000 mcdram)" 1 $LINES
	expect_between "$(count_of 3F80608000 ddr)" 0 1000
	expect_between "$(count_of 3F81808000 ddr)" $((4 * LINES)) $((6 * LINES))
}

perf_stat_counts_every_request_on_all_cpus() {
	need_knl
	need perf-stat
	perf stat -x ';' -o counts -a -e cpu/event=0xb7,umask=0x1,offcore_rsp=0x18000/ \
		workload scattered-read any 8 24
	expect_roughly "$(count_of 0x18000 counts)" $((25 * LINES))
}

perf_stat_refuses_a_reserved_bit() {
	need_knl
	need perf-stat
	perf stat -x ';' -o counts -e cpu/event=0xb7,umask=0x1,offcore_rsp=0x58000/ \
		-e cpu/event=0xb7,umask=0x1,offcore_rsp=0x38000/ true
	expect_between "$(count_of 0x38000 counts)" 1 $LINES
	expect_equal "$(count_of 0x58000 counts)" "<not supported>"
}

perf_stat_gives_the_latency_by_name() {
	need_knl
	need perf-stat
	need_model
	requests=cpu/offcore_response_demand_data_rd_any_response/u
	cycles=cpu/offcore_response_demand_data_rd_outstanding/u
	perf stat -x ';' -o counts -e "{$requests,$cycles}" workload read mcdram 8
	expect_between $(($(count_of outstanding counts) / $(count_of any_response counts))) 218 220
}

run_tests perf_stat_tells_mcdram_from_ddr perf_stat_counts_every_request_on_all_cpus \
	perf_stat_refuses_a_reserved_bit perf_stat_gives_the_latency_by_name
