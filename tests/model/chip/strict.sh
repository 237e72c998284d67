#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Illegal accesses are logged, their legal neighbours are not, and the trace has both.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# boot CPU SCRIPT
boot() {
	"$PHIVM" --cpu "$1" --smp 1 --append phi_pmu=off --errors errors --trace trace \
		-- sh -ec "wrmsr 0x50484901 1; $2"
}

expect_file() {
	diff -u - "$1"
}

knl_logs_exactly_the_illegal_writes() {
	boot knl '
		wrmsr 0x1a6 0x7f9ffbb6ff; wrmsr 0x1a6 0x100
		wrmsr 0x1a7 0x3f9ffbffff; wrmsr 0x1a7 0x4000000000
		wrmsr 0x186 0x100000000; wrmsr 0x188 0; wrmsr 0x38e 0; wrmsr 0x38f 4
		wrmsr 0x4c1 0xffffffffff; wrmsr 0x4c1 0x10000000000
		wrmsr 0xe01 0x400111; wrmsr 0xe02 0x400111; wrmsr 0xe06 4; wrmsr 0xfc8 0
		wrmsr 0x705 0x1f000000; wrmsr 0x705 0x20000000; wrmsr 0x711 0x100; wrmsr 0x702 1
		setpci -d 8086:7817 d8.l=400023 e0.l=400023 d8.w=0 c0.l=0 f4.l=4'
	expect_file errors <<-EOF
		0 wrmsr 0x1a6 0x100 offcore0: reserved bits 0x100
		0 wrmsr 0x1a7 0x4000000000 offcore1: reserved bits 0x4000000000
		0 wrmsr 0x186 0x100000000 select0: reserved bits 0x100000000
		0 wrmsr 0x188 0x0 stray: no such register
		0 wrmsr 0x38e 0x0 status: read-only register
		0 wrmsr 0x38f 0x4 global_control: reserved bits 0x4
		0 wrmsr 0x4c1 0x10000000000 counter0: reserved bits 0x10000000000
		0 wrmsr 0xe02 0x400111 cha_0.select1: this counter cannot count the event
		0 wrmsr 0xe06 0x4 cha_0.filter1: reserved bits 0x4
		0 wrmsr 0xfc8 0x0 stray: no such register
		0 wrmsr 0x705 0x20000000 ubox.select0: reserved bits 0x20000000
		0 wrmsr 0x711 0x100 pcu.select0: reserved bits 0x100
		0 wrmsr 0x702 0x1 global.config: read-only register
		0 wrpci 12.1+0xe0 0x400023 m2pcie.select2: this counter cannot count the event
		0 wrpci 12.1+0xd8 0x0 m2pcie.stray: not an aligned dword
		0 wrpci 12.1+0xc0 0x0 m2pcie.stray: no such register
		0 wrpci 12.1+0xf4 0x4 m2pcie.control: reserved bits 0x4
	EOF
	expect_match "$(cat trace)" '^0 wrpci 12.1\+0xd8 0x400023 m2pcie.select0$'
}

knc_traces_every_access_and_logs_the_illegal_ones() {
	boot knc '
		wrmsr 0x28 0x4010f6; wrmsr 0x29 0x4010f6; wrmsr 0x2a 0x16; wrmsr 0x186 0
		wrmsr 0x21 0xffffffffff; rdmsr 0x21 >/dev/null'
	expect_file errors <<-EOF
		0 wrmsr 0x29 0x4010f6 select1: this counter cannot count the event
		0 wrmsr 0x2a 0x16 stray: no such register
		0 wrmsr 0x186 0x0 stray: no such register
	EOF
	sed -n '/mark/,$p' trace >marked
	expect_file marked <<-EOF
		0 mark - 0x1 mark
		0 wrmsr 0x28 0x4010f6 select0
		0 wrmsr 0x29 0x4010f6 select1
		0 wrmsr 0x2a 0x16 stray
		0 wrmsr 0x186 0x0 stray
		0 wrmsr 0x21 0xffffffffff counter1
		0 rdmsr 0x21 0xffffffffff counter1
	EOF
}

run_tests knl_logs_exactly_the_illegal_writes knc_traces_every_access_and_logs_the_illegal_ones
