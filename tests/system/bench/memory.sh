#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# usage: memory.sh MODULE
# The KiB that an uncore driver takes: its own pages, then slab and per-CPU memory.
set -e

allocated() {
	# Returns the objects that are waiting for a grace period, and the empty slabs.
	sleep 1
	for cache in /sys/kernel/slab/*/shrink; do
		echo 1 >"$cache"
	done
	awk '/^(Slab|Percpu):/ { sum += $2 } END { print sum }' /proc/meminfo
}

rmmod phi_uncore 2>/dev/null || true
before=$(allocated)
modprobe "$1"
echo "memory $(($(cat "/sys/module/$1/coresize") / 1024)) $(($(allocated) - before))"
