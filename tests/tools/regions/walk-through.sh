#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The commands of Documentation/tuning.rst, and the conclusions that it draws from them.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# number STEP METRIC [FIELD]: from the last line for it in that step's output
number() {
	sed -n "/^@ $1\$/,/^@ $(($1 + 1))\$/p" log | tr -d '~' |
		awk -v name="$2" -v field="${3-1}" '{ for (i = 1; i <= NF; i++) if ($i == name) last = $(i + field) }
			END { print last }'
}

leads_from_slow_code_to_its_cause() {
	sed -n 's/^ *\$ //p' "$PROJECT/Documentation/tuning.rst" | grep -v '^cc ' |
		awk '{ print "echo @ " NR; print }' >steps
	"$PHIVM" --kernel "$PHIVM_KERNEL" --set stalls=on --strict --add steps \
		--add "$SUITE/tools/regions/programs/slow" -- \
		sh -ec 'cd /usr/local/bin; exec 2>&1; . ./steps' >log || fail "$(cat log)"
	cat log
	expect_between "$(number 1 ipc)" 0 0.1
	expect_between "$(number 2 backend_bound)" 0.8 1
	expect_between "$(number 2 backend_memory)" 0.75 1
	expect_match "$(grep -E '^(fill|sum):' log | sort -k2,2gr | head -n 1)" '^sum:'
	expect_between "$(number 3 l2_load_miss_rate)" 0.95 1
	expect_between "$(number 3 dtlb_walks)" 3000000 6000000
	expect_between "$(number 6 cycles 5 | sed 's/^-//')" 70 90
}

run_tests leads_from_slow_code_to_its_cause
