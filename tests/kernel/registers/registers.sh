#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Our drivers count with the register values of mainline's, but for those in differences.ini.

. "$(dirname "$0")/../../harness/lib/tap.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# boot CHIP DRIVER PHIVM-OPTION...
boot() {
	chip=$1 stem=$work/$1-$2
	shift 2
	if [ "$chip" = knc ]; then
		set -- --machine se10p "$@"
	elif kernel_has x2apic; then
		set -- --machine 7250 "$@"
	fi
	"$PHIVM" --kernel "$PHIVM_KERNEL" --smp 2 --append cpu0_hotplug --timeout 300 "$@" \
		--add "$SUITE/kernel/registers/scenario" --trace "$stem.trace" -- scenario >"$stem.marks"
}

# expect_none CHIP VERDICT
expect_none() {
	if [ ! -e "$work/$1" ]; then
		boot "$1" ours --strict
		boot "$1" mainline --append phi_pmu=off
		"$TEST_DIR/compare.py" "$1" "$work/$1-ours" "$work/$1-mainline" >verdicts
		mv verdicts "$work/$1"
	fi
	expect_equal "$(sed -n "s/^$2 //p" "$work/$1")" ""
}

no_box_counts_with_its_reset_bits_set() {
	expect_none knl reset
}

knights_landing_differs_only_where_listed() {
	expect_none knl new
}

knights_landing_differs_wherever_listed() {
	expect_none knl stale
}

knights_corner_differs_only_where_listed() {
	expect_none knc new
}

knights_corner_differs_wherever_listed() {
	expect_none knc stale
}

run_tests no_box_counts_with_its_reset_bits_set \
	knights_landing_differs_only_where_listed knights_landing_differs_wherever_listed \
	knights_corner_differs_only_where_listed knights_corner_differs_wherever_listed
