#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# stat -g mem against a known stream, in whichever memory mode the guest has.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../../harness/lib/phipmu.sh"

MIB=1048576 LINE_BYTES=64

# What the kernel reads meanwhile, mostly in timer interrupts, grows with the host's load.
# The cores count that apart, so that it can be taken off.
KERNEL_READS='offcore_response.any_request.ddr:k,offcore_response.any_request.mcdram:k'

# run FILE WORKLOAD-ARGUMENT...
run() {
	file=$1
	shift
	phipmu stat -a -e $KERNEL_READS -f csv -o "$file.kernel" -- \
		phipmu stat -g mem -f csv -o "$file" -- workload "$@"
}

# measure read|write NODE MIB PASSES: starting up and zeroing pages are traffic too, so
# "more" has PASSES passes more than "less". Both must find the same in the MCDRAM cache.
measure() {
	run warm-up "$1" "$2" "$3" 1
	run less "$1" "$2" "$3" 1
	run more "$1" "$2" "$3" $((1 + $4))
}

# extra METRIC [BOX]
extra() {
	echo $(($(value more "$@") - $(value less "$@")))
}

# streamed_from ddr|mcdram [BOX BOXES]: the extra bytes read, without the kernel's.
streamed_from() {
	event=offcore_response.any_request.$1:k
	lines=$(($(value more.kernel "$event") - $(value less.kernel "$event")))
	echo $(($(extra "$1_read" "${2-total}") - lines * LINE_BYTES / ${3-1}))
}

# expect_little BYTES STREAMED-BYTES
expect_little() {
	expect_between "${1#-}" 0 $(($2 / 100))
}

detects_the_memory_mode() {
	need_model
	expect_match "$(phipmu stat -g mem -- true)" "^# mem: .* $PHIVM_MEMORY mode$"
}

counts_a_stream_in_ddr() {
	need_model
	# Four times the model's MCDRAM cache, so that no line is still in it.
	measure read any 32 4
	expect_near "$(streamed_from ddr)" $((128 * MIB)) 1
	expect_near "$(streamed_from ddr uncore_imc_4 6)" $((128 * MIB / 6)) 1
	expect_little "$(streamed_from mcdram)" $((128 * MIB))
	expect_little "$(extra mcdram_write)" $((128 * MIB))
}

counts_a_stream_in_mcdram() {
	need_model
	node=mcdram
	[ "$PHIVM_MEMORY" = flat ] || node=any
	measure write $node 3 40
	expect_near "$(streamed_from mcdram)" $((120 * MIB)) 1
	expect_near "$(extra mcdram_write)" $((120 * MIB)) 1
	expect_near "$(extra mcdram_write uncore_edc_eclk_7)" $((120 * MIB / 8)) 1
	expect_little "$(streamed_from ddr)" $((120 * MIB))
	[ "$PHIVM_MEMORY" = flat ] || expect_between "$(value more mcdram_hit_rate)" 0.9 1
}

case ${PHIVM_MEMORY-}:${PHIVM_SET-} in
hybrid:* | *cluster=*) run_tests detects_the_memory_mode ;;
*) run_tests detects_the_memory_mode counts_a_stream_in_ddr counts_a_stream_in_mcdram ;;
esac
