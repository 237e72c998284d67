#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each fix to mainline: its reproducer fails on Debian's newest kernel, and passes with it alone.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# reproduce NAME PHIVM-OPTION...
reproduce() {
	name=$1
	shift
	"$PHIVM" --add "$TEST_DIR/reproduce" --add "$SUITE/bin/workload" \
		--add "$SUITE/kernel/stress/removed-leader" "$@" -- reproduce "$name"
}

version=newest
stock='stock-newest'

# expect_fix NAME PHIVM-OPTION...
expect_fix() {
	expect_equal "$(reproduce "$@" --kernel $stock)" broken
	fix=$(basename "$PROJECT"/patches/[uc]*/????-"$1".patch)
	expect_equal "$(reproduce "$@" --kernel "$("$PHIVM_BUILD" fix "$fix:$version")")" mended
}

the_second_counter_of_the_card() {
	expect_fix knc-second-counter --cpu knc
}

the_offcore_masks() {
	expect_fix knl-offcore-masks
}

the_move_between_msrs() {
	expect_fix knl-offcore-msr
}

the_cache_events() {
	expect_fix knl-cache-events
}

the_cha_filters() {
	expect_fix knl-cha-filters
}

torn_pci_counters() {
	expect_fix torn-pci-counters --fault carry
}

extended_config_space() {
	expect_fix knl-config-space
}

# The newest kernel has mended this one itself.
no_mmconfig() {
	expect_equal "$(reproduce no-mmconfig --append pci=nommconf --kernel $stock)" mended
	version=6.1 stock=stock
	expect_fix no-mmconfig --append pci=nommconf
}

a_leader_that_hotplug_removed() {
	expect_fix refuse-removed-leader
}

every_fix_has_a_reproducer() {
	for fix in "$PROJECT"/patches/upstream/*.patch; do
		fix=$(basename "$fix" .patch)
		expect_match "$(cat "$TEST_DIR/fixes.sh")" "^.expect_fix ${fix#????-}( |$)"
	done
}

run_tests every_fix_has_a_reproducer the_second_counter_of_the_card the_offcore_masks \
	the_move_between_msrs the_cache_events the_cha_filters torn_pci_counters \
	extended_config_space no_mmconfig a_leader_that_hotplug_removed
