#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The survey must tell apart the machines that the model can be, and leave them as they were.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# The switches that both chips have. The others are the card's if their name says so.
SHARED='cpu-online illegal-msr'

# guesses CHIP N: "NAME=ANSWER" for each of its switches, with answer N or else the last
guesses() {
	PYTHONPATH=$PROJECT/tools/phivm python3 -B - "$@" "$SHARED" <<-'EOF'
		import sys
		from lib.machine import GUESSES
		chip, number, shared = sys.argv[1:]
		for name, answers in GUESSES.items():
		    if name in shared.split() or name.startswith("knc-") == (chip == "knc"):
		        print(f"{name}={answers[:int(number)][-1]}")
	EOF
}

# survey CHIP N SCRIPT OPTION...: boots with each switch at answer N, and leaves the output
# in $facts.
survey() {
	settings=$(guesses "$1" "$2") script=$3
	shift 3
	for setting in $settings; do
		set -- "$@" --set "$setting"
	done
	facts=$("$PHIVM" --add "$SUITE/bin/survey" --trace trace --timeout 300 "$@" -- \
		sh -ec "mark() { wrmsr 0x50484901 \$1; }; $script")
}

# expect_answers NAME...: the survey names each setting, but cannot know these.
expect_answers() {
	for name; do
		settings=$(echo "$settings" | sed "s/^$name=.*/$name=unknown/")
	done
	expect_equal "$(echo "$facts" | sed -n '/^[a-z0-9-]*=/ { s/=unknown (..*)$/=unknown/; p; }' |
		sort)" "$(echo "$settings" | sort)"
}

# expect_count LABEL LOWEST HIGHEST
expect_count() {
	expect_between "$(echo "$facts" | sed -n "s/^$1: //p")" "$2" "$3"
}

# busy_stops DIRECTION: the CHAs that saw a twentieth as much of the data ring as the busiest
busy_stops() {
	echo "$facts" | sed -n "s/^$1 data ring by CHA: //p" | awk '{
		for (i = 1; i <= NF; i++) most = $i > most ? $i : most
		for (i = 1; i <= NF; i++) if (20 * $i > most) print i - 1 }' | xargs
}

# From mark 1 to the end of the last experiment, after which the survey turns to perf.
# Of the other CPUs only that experiment's counter: the rest is the kernel's doing.
accesses_by_hand() {
	awk '$2 == "mark" { begun = 1 } !begun { next }
	     $1 == 0 || $5 ~ /^(counter1|fixed0)$/ { print }
	     $2 == "wrmsr" && $3 == marked { ended = 1; exit }
	     $2 == "wrmsr" && $4 == "0x5eed" { marked = $3 }
	     END { if (!ended) print "0 wrmsr no-end 0x1 -" }' trace
}

# Every register that was written ends with the value that was first read, and no select
# had bit 20, the interrupt.
expect_restored() {
	expect_equal "$(accesses_by_hand | awk '
		{ register = $1 " " $3 }
		$2 ~ /^rd/ && !(register in first) { first[register] = $4 }
		$2 ~ /^wr/ && $5 != "fault" { last[register] = $4 }
		END {
			for (register in last)
				if (last[register] != first[register])
					print register
		}')" ''
	expect_no_match "$(accesses_by_hand | awk '$2 !~ /^rd/ { print $2, $4, $5 }' | sort -u)" \
		'[13579bdf][0-9a-f]{5} .*select|^pmi '
}

answers_for_the_default_knights_landing() {
	survey knl 1 'wrmsr 0x1a7 0x10002; wrmsr 0xe08 0x77; setpci -d 8086:7843 b30.l=10100
		      mark 1; survey --hotplug' \
		--machine 7250 --smp 5 --set cpus-per-tile=8 --fault absent-box=imc_2
	expect_answers status-clear
	expect_match "$facts" 'seen by CPUs: 0 1 2 3 4$'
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

	# CPU 0's tile is at CHA 0, in row 1 with 12, 13 and 29. The EDCs are in columns 0, 1, 4 and 5.
	expect_equal "$(busy_stops horizontal)" '0 12 13'
	expect_equal "$(busy_stops vertical | tr ' ' '\n' | grep -cxE '1|3|5|7|9|11|26|28|30|32|34|36')" 0
	expect_match "$(busy_stops vertical)" '^0 2 4 6 8 10 12 '

	expect_equal "$(echo "$facts" | grep -c 'device 7843, .* 4096 bytes')" 5
	expect_match "$facts" '^iMC DCLK clocks in 1 ms under control 0x0: [1-9]'
	expect_count 'iMC DCLK clocks in 1 ms under control 0x100' 0 0
	expect_match "$facts" '^EDC ECLK fixed clocks in 1 ms with bit 0: [1-9]'
	expect_count 'EDC ECLK fixed clocks in 1 ms with bit 22' 0 0
	expect_match "$facts" '^TSC ticks per read\(\) of an EDC event: [0-9]+$'
	expect_restored
}

answers_otherwise_for_another() {
	survey knl 2 'mark 1; survey --hotplug' --machine 7210-no-tile0 --smp 5 --set cpus-per-tile=8
	expect_answers status-clear cha-filter-reset
	expect_match "$facts" '^cha-filter-reset=unknown .*phi_pmu=off'
	expect_match "$facts" '^iMC DCLK clocks in 1 ms under control 0x100: [1-9]'
	expect_count 'iMC DCLK clocks in 1 ms under control 0x10100' 0 0
	expect_restored
}

# Mainline's kernel hides the EDCs' UCLK boxes, so a global freeze might stop somebody's count.
answers_without_our_drivers_and_spares_what_is_in_use() {
	survey knl 3 'survey; wrmsr 0xe03 0x400000; setpci -d 8086:7835 a44.l=1
		      wrmsr -p 2 0x186 0x4101b7; mark 1; survey --hotplug | sed "s/^/busy: /"' \
		--machine 7290 --smp 3 --set cpus-per-tile=2 --append phi_pmu=off
	expect_answers status-clear global-freeze-reads cpu-online
	expect_match "$facts" '^cpu-online=unknown .*--hotplug'

	expect_match "$facts" '^busy: CHA clocks in 10 ms: -1 [1-9]'
	expect_match "$facts" '^busy: TOR inserts by opcode: Resource busy$'
	expect_match "$facts" '^busy: EDC ECLK clocks in 1 ms under control 0x0: Resource busy$'
	for name in box-reset global-freeze-reads select-clear cha-tid offcore-scope offcore-snoop \
		cpu-online; do
		expect_match "$facts" "^busy: $name=unknown .*is counting"
	done
	expect_no_match "$(sed -n '/mark/,$p' trace | awk '$2 ~ /^wr/ { print $1, $5 }' | sort -u)" \
		' (cha_0\.|edc_eclk|global\.|offcore)|^2 (select|fixed|counter)'
}

answers_for_a_card() {
	survey knc 1 'mark 1; survey --hotplug' --machine se10p --smp 2 --set cpus-per-tile=2 \
		--fault msr-fault=0x22
	expect_answers knc-lvt-mask
	expect_match "$facts" '^msr 0x22 .*: I/O error$'
	expect_match "$facts" '^select bit 19: dropped$'
	expect_count 'any-thread instructions on counter 0' 2000000 2100000
	expect_count 'instructions under SPFLT control 0x3' 0 0
	expect_count 'instructions under SPFLT control 0x8000000000000003' 2000000 2001000
	expect_count 'event 0x10f6 on counter 0' 60000 80000
	expect_count 'event 0x10f6 on counter 1' 0 0
	expect_match "$facts" '^TSC ticks per RDPMC: [0-9]+$'
	expect_restored
}

answers_otherwise_for_another_card() {
	survey knc 2 'mark 1; survey --hotplug' --machine se10p --smp 2
	expect_answers knc-lvt-mask
	expect_restored
}

# The boots above try three answers of Knights Landing's switches, and two of the card's.
every_answer_is_tried() {
	expect_equal "$(guesses knl 3)" "$(guesses knl 99)"
	expect_equal "$(guesses knc 2)" "$(guesses knc 99)"
}

run_tests answers_for_the_default_knights_landing answers_otherwise_for_another \
	answers_without_our_drivers_and_spares_what_is_in_use answers_for_a_card \
	answers_otherwise_for_another_card every_answer_is_tried
