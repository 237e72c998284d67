#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The sampling examples of Documentation/knl-core.rst.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# 8 MiB.
LINES=131072

# Build IDs take the emulated machine seconds, and nothing here needs them.
record() {
	perf record --quiet --no-buildid "$@"
}

perf_lists_the_names() {
	need_knl
	need perf
	expect_match "$(perf list --raw-dump pmu)" mem_uops_retired_l2_miss_loads
}

perf_record_gets_precise_data_addresses() {
	need_knl
	need perf
	need_model
	need pebs-format-2
	record -e cpu/mem_uops_retired_l2_miss_loads/upp -c 1009 -d workload read any 8
	perf script -F addr,ip,sym >samples
	expect_between "$(awk '$3 == "stream_read" { print $1 }' samples | sort -u | grep -cv '^0$')" \
		$((LINES * 7 / 8 / 1009)) $((LINES / 1009 + 1))
}

perf_record_gets_branches() {
	need_knl
	need perf
	record -e instructions:u -c 10007 -b workload loop 500000
	perf script -F brstack >samples
	expect_between "$(awk 'NF == 8 && $1 ~ /\/P\//' samples | wc -l)" 80 110
}

run_tests perf_lists_the_names perf_record_gets_precise_data_addresses perf_record_gets_branches
