#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The series, one patch at a time, on Debian's 6.1. Only what a patch can affect
# is compiled; in place of a link, every symbol that the series adds a reference
# to has to be one that the unpatched kernel or the series so far defines.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

kmake() {
	make -s -C linux -j"$(nproc)" O="$PWD/objects" "$@"
}

configure() {
	{ cat "$PROJECT/tools/phivm/guest/linux.config" && echo CONFIG_MODVERSIONS=y; } >wanted
	kmake KCONFIG_ALLCONFIG="$PWD/wanted" allnoconfig
}

# Their exports reach the perf structures, and through them task_struct.
EXPORTERS='kernel/events/core.c arch/x86/events/core.c'

# Those objects, and those of the C files that the series touches and that are built by now.
objects() {
	for file in $EXPORTERS $(files_of out/phi-pmu.diff | grep '\.c$'); do
		object=${file%.c}.o
		! cat "linux/${file%/*}"/Makefile "linux/${file%/*}"/*.mk 2>/dev/null |
			grep -qw "${object##*/}" || [ ! -e "linux/$file" ] || echo "$object"
	done | sort -u
}

# symbols NM-OPTION
symbols() {
	objects | (cd objects && xargs nm --just-symbols "$1") | sort -u
}

# The checksums of exported symbols, which cover every type that they can reach.
checksums() {
	objects | sed 's|[^/]*$|.&.cmd|' | (cd objects && xargs grep -h '^#SYMVER') | sort
}

# shellcheck disable=SC2046 # lists of objects
builds_at_every_step_and_keeps_the_exported_abi() {
	source=$("$PHIVM_BUILD" linux-source)
	image=$("$PHIVM_BUILD" kernel)
	real_series export "$source" out >/dev/null
	linked_tree "$source" linux out/phi-pmu.diff
	configure
	kmake KCFLAGS=-Werror $(objects)
	checksums >abi
	expect_match "$(cat abi)" ' perf_get_x86_pmu_capability 0x'
	{
		symbols --undefined-only
		awk '$3 !~ /phi|knl_|knc_/ { print $3 }' "${image%/*}/System.map"
	} | sort -u >known

	while read -r patch; do
		echo "after $patch"
		patch -d linux -p1 -s <"out/$patch"
		configure
		kmake KCFLAGS=-Werror $(objects) </dev/null
		symbols --defined-only | sort -u - known >defined
		expect_equal "$(symbols --undefined-only | comm -23 - defined)" ''
		expect_equal "$(checksums | comm -13 - abi)" ''
	done <out/series
	expect_equal "$(grep -vxFf objects/.config out/phi-pmu.config)" ''
}

run_tests builds_at_every_step_and_keeps_the_exported_abi
