#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The survey must tell apart the machines that the model can be, and leave them as they were.
. "$(dirname "$0")/../lib/tap.sh"

# survey PREPARATION OPTION...: leaves its output in $facts. Its accesses follow mark 1 in "trace".
survey() {
	preparation=$1
	shift
	facts=$("$PHIVM" --add "$SUITE/bin/survey" --trace trace "$@" -- \
		sh -ec "$preparation; wrmsr 0x50484901 1; survey")
}

# expect_count LABEL LOWEST HIGHEST
expect_count() {
	expect_between "$(echo "$facts" | sed -n "s/^$1: //p")" "$2" "$3"
}

# accesses_by_hand LAST-EXPERIMENT ITS-END: those before the survey turns to perf.
accesses_by_hand() {
	sed -n "/mark/,\$p; /$1/,\${ /$2/q; }" trace
}

# Every register that was written ends with the value that was first read.
expect_restored() {
	expect_equal "$(accesses_by_hand "$@" | awk '
		$2 ~ /^rd/ && $1 == 0 && !($3 in first) { first[$3] = $4 }
		$2 ~ /^wr/ && $5 != "fault" { last[$3] = $4; writes++ }
		END {
			for (register in last)
				if (last[register] != first[register])
					print register
			if (!writes)
				print "no writes"
		}')" ''
}

answers_for_the_default_knights_landing() {
	survey 'wrmsr 0x1a7 0x10002; wrmsr 0xe05 0x1ff; setpci -s 08.2 b30.l=10100' \
		--smp 4 --set cpus-per-tile=2 --fault absent-box=imc_2
	expect_match "$facts" 'seen by CPUs: 0 1$'
	expect_match "$facts" '^reserved offcore bit 33: stored$'
	expect_count 'own instructions on counter 1' 1 100000
	expect_count 'any-thread branches on counter 1' 1000000 1100000
	expect_count 'offcore 0x18000 in MSR 0x1a6 on counter 1' 60000 66000
	expect_count 'offcore 0x101008000 in MSR 0x1a7 on counter 1' 30000 33000
	expect_count 'offcore 0x81008000 in MSR 0x1a7 on counter 1' 0 0

	expect_match "$facts" '^msr 0x702 .*: 0x26$'
	expect_match "$facts" '^PCU threshold bit 29: stored$'
	expect_match "$facts" '^CHA clocks in 10 ms:( [1-9][0-9]*){38}$'
	expect_count 'CHA event 0x1134 on counter 0, filters 0x1c0000 0x3b' 1500 6000
	expect_count 'CHA event 0x1134 on counter 0, filters 0x0 0x3b' 0 0
	expect_count 'CHA event 0x0111 on counter 1, filters 0x1c0000 0x3b' 0 0
	expect_match "$facts" '^TOR inserts by opcode:( 0x200=[0-9]+)? 0x202=[0-9]{4}( 0x244=[0-9]+)?$'

	expect_equal "$(echo "$facts" | grep -c 'device 7843, .* 4096 bytes')" 5
	expect_match "$facts" '^iMC DCLK clocks in 1 ms under control 0x0: [1-9]'
	expect_count 'iMC DCLK clocks in 1 ms under control 0x100' 0 0
	expect_match "$facts" '^EDC ECLK fixed clocks in 1 ms with bit 0: [1-9]'
	expect_count 'EDC ECLK fixed clocks in 1 ms with bit 22' 0 0
	expect_match "$facts" '^TSC ticks per read\(\) of an EDC event: [0-9]+$'
	expect_restored 'wrpci 24.2+0xa44 0x400000' 'wrpci 24.2+0xa30'
}

answers_otherwise_for_another_and_spares_a_box_in_use() {
	survey 'wrmsr 0xe03 0x400000; setpci -s 18.2 a44.l=1' \
		--set offcore-scope=thread --set freeze-needs-enable=on
	expect_match "$facts" 'seen by CPUs: 0$'
	expect_match "$facts" '^iMC DCLK clocks in 1 ms under control 0x100: [1-9]'
	expect_count 'iMC DCLK clocks in 1 ms under control 0x10100' 0 0
	expect_match "$facts" '^CHA clocks in 10 ms: -1 [1-9]'
	expect_match "$facts" '^TOR inserts by opcode: Resource busy$'
	expect_match "$facts" '^EDC ECLK clocks in 1 ms under control 0x0: Resource busy$'
	expect_no_match "$(accesses_by_hand 'wrpci 8.2+0xb44 0x400000' 'wrpci 8.2+0xb30')" \
		' wr.* cha_0\.'
}

answers_for_a_card() {
	survey true --cpu knc --fault msr-fault=0x22
	expect_match "$facts" '^msr 0x22 .*: I/O error$'
	expect_match "$facts" '^select bit 19: dropped$'
	expect_count 'any-thread instructions on counter 0' 2000000 2100000
	expect_count 'instructions under SPFLT control 0x3' 0 0
	expect_count 'instructions under SPFLT control 0x8000000000000003' 2000000 2001000
	expect_count 'event 0x10f6 on counter 0' 60000 80000
	expect_count 'event 0x10f6 on counter 1' 0 0
	expect_match "$facts" '^TSC ticks per RDPMC: [0-9]+$'
	expect_restored 'wrmsr 0x29 0x4310f6' 'wrmsr 0x2f'
}

run_tests answers_for_the_default_knights_landing \
	answers_otherwise_for_another_and_spares_a_box_in_use answers_for_a_card
