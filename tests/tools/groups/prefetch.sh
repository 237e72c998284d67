#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# With the model's prefetcher, which fetches 62 of the 64 lines of a stream's page.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

the_cards_traffic_includes_what_is_prefetched() {
	need_model
	with_setting $PARANOID 2
	as-user "$(command -v phipmu) stat -g mem -f csv -- workload read any 2 200" >out
	expect_near "$(value out read_by_prefetcher)" $(((400 << 20) * 62 / 64)) 30
	expect_near "$(value out read_for_loads)" $(((400 << 20) * 2 / 64)) 30
	expect_near "$(value out memory_read)" $((400 << 20)) 30
}

run_tests the_cards_traffic_includes_what_is_prefetched
