#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What whole commands cost, on a machine with one CPU.
set -e

cost() {
	{ "$(dirname "$0")/cost" "$@" >/dev/null; } 2>&1
}

# interval NAME PATTERN COMMAND...: a long run less a short one. PATTERN marks each interval.
interval() {
	name=$1 pattern=$2
	shift 2
	short=$(cost "$@" -I 100 -o /tmp/short -- sleep 1)
	long=$(cost "$@" -I 100 -o /tmp/long -- sleep 6)
	echo "$name $(((long - short) / ($(grep -c "$pattern" /tmp/long) - $(grep -c "$pattern" /tmp/short))))"
}

# The first read of /dev/urandom after a boot spins to gather entropy.
head -c 1 /dev/urandom >/dev/null

interval stat-interval '^# mem' phipmu stat -g mem
interval perf-interval 'uncore_imc_0/event=3,umask=1/' perf stat -a --no-merge \
	-e "$(for box in 0 1 2 3 4 5; do printf 'uncore_imc_%d/event=3,umask=%d/,' $box 1 $box 2; done)$(
		for box in 0 1 2 3 4 5 6 7; do printf 'uncore_edc_eclk_%d/event=%d,umask=1/,' $box 1 $box 2; done |
			sed 's/,$//')"
interval bare-interval '^# ev' phipmu stat -e cs
echo "explain $(($(cost phipmu explain RxR_Occupancy.IRQ) / 1000))"
echo "version $(($(cost phipmu --version) / 1000))"
