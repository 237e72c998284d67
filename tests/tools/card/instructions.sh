#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The check for instructions that the card lacks, and the assembly in its programs.
. "$(dirname "$0")/../../harness/lib/tap.sh"

CHECK=$PROJECT/tools/card/check-instructions

# assemble NAME STATEMENT...
assemble() {
	name=$1
	shift
	printf '%s\n' "$name:" "$@" >"$name.s"
	cc -c "$name.s"
}

finds_each_kind_in_source_and_in_code() {
	for statement in 'cmovne %eax, %ebx' 'fcmovb %st(1), %st' 'fucomip %st(1), %st' lfence mfence \
		sfence pause 'rep; nop' 'in (%dx), %al' 'rep outsb' 'prefetcht0 (%rax)' \
		'1: nop; clflush (%rax)' 'lock cmpxchg16b (%rax)' 'movnti %eax, (%rax)' monitor \
		'movq %rax, %xmm0' 'paddb %mm0, %mm1' 'vaddpd %ymm0, %ymm1, %ymm2' rdtscp; do
		assemble planted "$statement"
		expect_status 1 "$CHECK" planted.s
		expect_status 1 "$CHECK" planted.o
		expect_match "$output" '^planted\.o: [a-z0-9]+ in planted$'
	done
}

passes_what_the_card_has_and_names_that_look_alike() {
	assemble pause 'call pause' 'in: incl (%rax) # no cmov' 'jmp in' rdpmc 'rep stosb' \
		'vaddpd %zmm0, %zmm1, %zmm2' 'fucom %st(1)' 'lock cmpxchg8b (%rax)'
	expect_status 0 "$CHECK" pause.s pause.o
}

a_file_that_cannot_be_read_does_not_pass() {
	echo text >program
	expect_status 2 "$CHECK" program
}

# A compiler for the card avoids them, so only written assembly can bring one in.
our_inline_assembly_has_none() {
	tests=$PROJECT/tests tools=$PROJECT/tools
	sed -n "s|^[^.#]*\$|$tests/&.c|p" "$tests/harness/card-programs" >sources
	find "$tests/harness" "$tests"/kernel/knc/lib "$tests"/kernel/stress/lib \
		"$tests"/tools/libphipmu/lib -name '*.c' >>sources
	grep -rlE --include='*.c' '\<(__)?asm' "$tools/lib" "$tools/libphipmu" "$tools/phipmu" \
		"$tools/survey" | grep -v /profile/ >>sources
	selftests=$("$PHIVM_BUILD" linux-source)/tools/testing/selftests
	while read -r source; do
		cc -S -o - -D_GNU_SOURCE -I"$tests/harness/lib" -I"$tools/libphipmu" -iquote "$tools/lib" \
			-iquote "$tools/phipmu" -isystem "$selftests" "$source" >one.s
		sed -n '/^#APP/,/^#NO_APP/p' one.s >>ours.s
	done <sources
	expect_match "$(cat ours.s)" rdpmc
	expect_match "$(cat ours.s)" 'jnz 1b'
	"$CHECK" ours.s
}

run_tests finds_each_kind_in_source_and_in_code passes_what_the_card_has_and_names_that_look_alike \
	a_file_that_cannot_be_read_does_not_pass our_inline_assembly_has_none
