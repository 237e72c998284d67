#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Runs last in a boot of the debug kernel.
. "$(dirname "$0")/../../harness/lib/tap.sh"

KMEMLEAK=/sys/kernel/debug/kmemleak

kmemleak_finds_nothing() {
	[ -e $KMEMLEAK ] || skip "needs CONFIG_DEBUG_KMEMLEAK"
	# What the module still points to would not count as leaked.
	! grep -q phi_uncore /proc/modules || rmmod phi_uncore
	# An object counts once it is five seconds old, and unchanged between two scans.
	echo scan >$KMEMLEAK
	sleep 6
	echo scan >$KMEMLEAK
	expect_equal "$(cat $KMEMLEAK)" ""
}

# lockdep turns itself off at its first finding, or when one of its tables is full.
lockdep_was_watching_throughout() {
	[ -e /proc/lockdep_stats ] || skip "needs CONFIG_PROVE_LOCKING"
	expect_match "$(cat /proc/lockdep_stats)" 'debug_locks: +1'
}

run_tests kmemleak_finds_nothing lockdep_was_watching_throughout
