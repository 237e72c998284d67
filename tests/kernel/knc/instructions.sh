#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The card lacks instructions that every other x86-64 has. Its compiler avoids
# them, so only written assembly can bring one in, ours or a kernel header's.
. "$(dirname "$0")/../../harness/lib/tap.sh"

DRIVER=$PROJECT/arch/x86/events/phi
CHECK=$PROJECT/tools/card/check-instructions

# What the driver's own Makefile finds out about Debian's source.
probed_flags() {
	# shellcheck disable=SC2016 # for make
	echo 'flags: ; @echo $(ccflags-y)' | cat "$DRIVER/Makefile" "$DRIVER"/kn?.mk - |
		make -s -f - srctree="$("$PHIVM_BUILD" linux-source)" flags
}

# inline_assembly FILE...: compiles the copies in this directory as part of the driver.
inline_assembly() {
	echo "ccflags-y := $(probed_flags) -I$PROJECT/arch/x86/include -I$DRIVER" \
		-DCONFIG_PHI_PMU_KNC >Kbuild
	make -s -C "$("$PHIVM_BUILD" headers)" M="$PWD" "$@" >&2
	sed -n '/^#APP/,/^#NO_APP/ { s/#.*//; p }' "$@"
}

the_driver_compiles_to_none_of_them() {
	cp "$DRIVER/knc.c" "$DRIVER/knc_events.c" .
	inline_assembly knc.s knc_events.s >assembly.s
	expect_match "$(cat assembly.s)" 'wrmsr|cmpxchg'
	"$CHECK" assembly.s
}

the_check_finds_each_kind() {
	cat >planted.c <<-EOF
		#include <asm/barrier.h>
		#include <asm/vdso/processor.h>
		#include <asm/shared/io.h>
		void planted(void) { rmb(); cpu_relax(); outb(0, 0x80); asm("pxor %xmm0, %xmm0"); }
	EOF
	inline_assembly planted.s >assembly.s
	expect_status 1 "$CHECK" assembly.s
	expect_equal "$(echo "$output" | grep -c '^assembly.s: ')" 4
}

# No package has a 2.6 kernel to compile these against.
the_parts_for_mpss_name_none_of_them() {
	cat "$DRIVER/knc-2.6.c" "$DRIVER/compat-2.6.h" "$PROJECT"/patches/hooks/*.patch \
		"$PROJECT"/patches/core-fixes/*.patch >text
	expect_no_match "$(cat text)" '\b(asm|__asm__|(smp_)?[rw]?mb|cpu_relax|(in|out)[bwl]) *\('
}

run_tests the_driver_compiles_to_none_of_them the_check_finds_each_kind \
	the_parts_for_mpss_name_none_of_them
