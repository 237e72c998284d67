# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# The library on any host, with phipmu's fake perf library.
. "$PROJECT/tests/harness/lib/made-up.sh"

# What each read adds: instructions, branches for half of the time, page-faults and others.
fake_counts() {
	made_up_cpu 6 87 0-271
	counts $TYPE_HARDWARE 1 0 1000
	counts $TYPE_HARDWARE 4 0 100 50
	counts $TYPE_SOFTWARE 2 0 10
	counts $TYPE_SOFTWARE 1 0 7
	counts $TYPE_RAW 0xc4 0 5
	export PHIPMU_EVENTS="${events-page-faults}"
}

# counted PROGRAM ARGUMENT...
counted() {
	fake_counts
	program=$1
	shift
	"$SUITE/tools/libphipmu/programs/$program" "$@"
}

# Both check the whole report, and leave the cost in $blocks and $bytes.
threads_together() {
	counted region-scale together "$1" >report 2>cost || fail "$(cat cost)"
	expect_equal "$(awk '$3 == 1 && $4 == 10 { rows[$1 == "all"]++; names += !seen[$2]++ }
		END { print rows[1], rows[0], names }' report)" "$(($1 * 4)) $(($1 * 4)) $(($1 * 4))"
	read -r blocks bytes <cost
}

threads_in_turn() {
	counted region-scale in-turn "$1" >report 2>cost || fail "$(cat cost)"
	expect_match "$(sed -n 2p report)" "^all +task +$1 +${1}0\$"
	expect_equal "$(grep -Ec '^[0-9]+ +task +1 +10$' report)" "$1"
	read -r blocks bytes <cost
}

# expect_linear FUNCTION THREADS: ten times the threads cost at most eleven times as much.
expect_linear() {
	"$1" $(($2 / 10))
	few_blocks=$blocks few_bytes=$bytes
	"$1" "$2"
	echo "$(($2 / 10)) threads: $few_blocks blocks, $few_bytes bytes; $2: $blocks, $bytes"
	expect_between "$blocks" $((few_blocks * 5)) $((few_blocks * 11))
	expect_between "$bytes" "$few_bytes" $((few_bytes * 11))
}

# A thread that has ended keeps its rows, and none of the room for more.
expect_short_lives_linear() {
	expect_linear threads_in_turn "$1"
	expect_between $(((bytes - few_bytes) / ($1 - $1 / 10))) 1 256
}
