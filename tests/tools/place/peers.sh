#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# With the model's prefetcher, beside "numactl -p", and memkind's autohbw where the guest
# has that. Debian does not package it; Documentation/place.rst says how to add it.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

AUTOHBW=/usr/local/bin/libautohbw.so

# best_share ARRAY...: the room filled with the most-read pages. Clearing a page reads it once.
best_share() {
	printf '%s\n' "$@" | sort -t: -k3,3nr | awk -F: -v room="$room" '{
		fits = $2 < room ? $2 : room; room -= fits; served += fits * ($3 + 1); all += $2 * ($3 + 1)
	} END { print served / all }'
}

expect_near_the_best() {
	need_model
	leave_free 44
	numactl -p 1 arrays probe:100:0 >pages
	room=$(on_node probe)
	make_plan -- arrays "$@"
	ours=$(mcdram_share phipmu place --apply plan -- arrays "$@")
	peers=$(mcdram_share numactl -p 1 arrays "$@")
	[ ! -e $AUTOHBW ] || peers="$peers $(mcdram_share env LD_PRELOAD=$AUTOHBW AUTO_HBW_SIZE=1M \
		MEMKIND_HBW_NODES=1 arrays "$@")"
	echo "$*, in $room MiB: best $(best_share "$@"), ours $ours, peers $peers"
	expect_between "$ours" "$(awk "BEGIN { print 0.95 * $(best_share "$@") }")" 1
	for share in $peers; do
		expect_between "$share" 0.01 "$ours"
	done
}

three_equal_arrays() {
	expect_near_the_best cold:36:1 warm:36:2 hot:36:10
}

small_hot_arrays_after_a_large_one() {
	expect_near_the_best large:64:2 small:8:24 middle:16:12 tepid:24:4
}

# The stream leaves a sample for 2 lines of 64, and so a tenth as many as the other array.
a_stream_that_the_prefetcher_hides() {
	expect_near_the_best scattered:36:4 stream:36:12
	make_plan -- arrays scattered:8:8 stream:8:24
	expect_near "$(ranked 1 percent)" 75 10
	expect_between "$(ranked 1 samples)" 1 $(($(ranked 2 samples) / 8))
}

run_tests three_equal_arrays small_hot_arrays_after_a_large_one a_stream_that_the_prefetcher_hides
