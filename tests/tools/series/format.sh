#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The fields of a committed patch, the choice of target, and what export writes.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

# expect_target TARGET MAKEFILE-LINE...: among the project's real records.
expect_target() {
	wanted=$1
	shift
	printf '%s\n' "$@" >"$tree/Makefile"
	expect_equal "$(series target "$tree" 2>/dev/null)" "$wanted"
}

recognises_each_target() {
	make_toy_series
	cp "$PROJECT"/patches/targets/* "$toys/patches/targets"
	expect_target linux-5.10 'VERSION = 5' 'PATCHLEVEL = 10' 'SUBLEVEL = 1'
	expect_target linux-6.1 'VERSION = 6' 'PATCHLEVEL = 1' 'SUBLEVEL = 0'
	expect_target linux-6.12 'VERSION = 6' 'PATCHLEVEL = 12' 'SUBLEVEL = 7'
	expect_target '' 'VERSION = 6' 'PATCHLEVEL = 11' 'SUBLEVEL = 0'
	expect_target linux-6.18 'VERSION = 6' 'PATCHLEVEL = 18' 'SUBLEVEL = 9'
	expect_target almalinux-10.0 'VERSION = 6' 'PATCHLEVEL = 12' 'SUBLEVEL = 0' 'RHEL_MAJOR = 10'
	expect_target almalinux-9.6 'VERSION = 5' 'PATCHLEVEL = 14' 'SUBLEVEL = 0' 'RHEL_MAJOR = 9'
	expect_target almalinux-8.10 'VERSION = 4' 'PATCHLEVEL = 18' 'SUBLEVEL = 0' 'RHEL_MAJOR = 8'
	set -- 'VERSION = 3' 'PATCHLEVEL = 10' 'SUBLEVEL = 0'
	expect_target linux-3.10 "$@"
	expect_target centos-7.2 "$@" 'RHEL_MAJOR = 7' 'RHEL_MINOR = 0'
	expect_target centos-7.2 "$@" 'RHEL_MAJOR = 7' 'RHEL_MINOR = 2'
	expect_target centos-7.9 "$@" 'RHEL_MAJOR = 7' 'RHEL_MINOR = 3'
	expect_target '' 'VERSION = 2' 'PATCHLEVEL = 6' 'SUBLEVEL = 32' 'RHEL_MAJOR = 6'
	expect_target mpss-2.1-gold 'VERSION = 2' 'PATCHLEVEL = 6' 'SUBLEVEL = 34'
	expect_target mpss-2.1-update1 'VERSION = 2' 'PATCHLEVEL = 6' 'SUBLEVEL = 38'

	# Two records of one release: the patches that the tree needs decide.
	sed -i 's/^Patches:.*/Patches: 0100 0200/' "$toys/patches/targets/mpss-3"
	expect_target mpss-3 'VERSION = 2' 'PATCHLEVEL = 6' 'SUBLEVEL = 38'

	mv "$toys/patches/hooks" "$toys/patches/qemu"
	echo 10.0.5 | tee "$tree/VERSION" >"$tree/qemu-options.hx"
	expect_target qemu-10.0 all:
}

each_record_names_patches_that_exist() {
	for record in "$PROJECT"/patches/targets/*; do
		numbers=$(sed -n '/^Patches:/,$ s/^Patches://p; /^\t/p' "$record")
		for number in $numbers; do
			set -- "$PROJECT"/patches/[!u]*/"$number"-*.patch
			[ -f "$*" ] || fail "$record names $number, which is $*"
		done
	done
}

conditions_choose_patches_and_hunks() {
	make_toys
	{ echo 'If: toy_ops in core.c' && hook Kbuild 'end of file' has; } | write_patch 0100-a
	{ echo 'If: decoy in core.c' && hook Kbuild 'end of file' comment; } | write_patch 0200-b
	{ echo 'Unless: file core.c' && hook Kbuild 'end of file' no-file; } | write_patch 0300-c
	{
		hook Kbuild 'end of file; unless last.o' lacks
		hook Kbuild 'end of file; if TOY in Kconfig; unless has' both
	} | write_patch 0400-d
	{ echo 'If: wake in pmu_init() in core.c' && hook Kbuild 'end of file' inside; } |
		write_patch 0500-e core-fixes
	{ echo 'If: wake in toy_open() in core.c' && hook Kbuild 'end of file' outside; } |
		write_patch 0600-f core-fixes
	{ echo 'If: !file core.c | toy_ops in core.c' && hook Kbuild 'end of file' either; } |
		write_patch 0700-g
	series sync "$tree"
	expect_equal "$(tail -n +6 "$tree/Kbuild" | xargs)" 'has both inside either'
}

a_probe_without_a_clear_answer_is_refused() {
	make_toys
	expect_bad_patch "cannot look for 'word' in gone.c, which is missing" 'Unless: word in gone.c'
	expect_bad_patch "cannot look for 'word' in gone\(\), which core.c lacks" \
		'If: word in gone() in core.c'
	expect_bad_patch "it needs 'decoy in core.c'" 'Needs: decoy in core.c'
	expect_bad_patch "it needs 'decoy' in core.c" "$(hook core.c 'end of file; needs decoy' HOOK)"
}

a_replaced_statement_shows_only_in_the_export() {
	make_toys
	hook core.c 'replace call in toy_open' '	better();' | write_patch 0100-a
	series export "$tree" out >/dev/null
	expect_equal "$(grep -c '^-[^-]' out/0001-a.patch)" 2
	cp -r "$tree" by-hand
	patch -d by-hand -p1 -s -F0 <out/0001-a.patch
	series sync "$tree"
	cmp by-hand/core.c "$tree/core.c"
	expect_equal "$(sed -n '86,$p' "$tree/core.c" | xargs)" 'better(); }'

	hook core.c 'replace call in toy_open' '	other();' | write_patch 0200-b
	expect_refusal '0200-b.patch.*an earlier hunk replaces line 86' sync "$tree"
}

follows_the_perf_code_to_its_old_folder() {
	make_toys
	mkdir -p "$tree/arch/x86/kernel/cpu"
	mv "$tree/core.c" "$tree/arch/x86/kernel/cpu/perf_event_intel.c"
	hook arch/x86/events/intel/core.c 'end of pmu_init' HOOK | write_patch 0100-a
	series sync "$tree"
	grep -qx HOOK "$tree/arch/x86/kernel/cpu/perf_event_intel.c"
}

each_option_arrives_with_its_patch() {
	make_toys
	echo 'Add: Kconfig -> phi/Kconfig' | write_patch 0100-a
	echo 'Config: PHI_PMU_UNCORE bool; unless toy_ops in core.c' | write_patch 0200-b
	series export "$tree" out >/dev/null
	expect_no_match "$(cat out/0001-a.patch)" '^\+config '
	expect_match "$(cat out/0002-b.patch)" '^\+.tristate '
	expect_equal "$(cat out/phi-pmu.config)" CONFIG_PHI_PMU_UNCORE=y

	sed -i s/toy_ops/other_ops/ "$tree/core.c"
	series sync "$tree"
	expect_equal "$(grep -E '^(config|.bool|.tristate|endmenu)' "$tree/phi/Kconfig" |
		awk '{ print $1 }' | xargs)" 'config bool endmenu'
	expect_no_match "$(cat "$tree/phi/Kconfig")" module
}

adds_files_by_pattern_and_lists_them_as_inputs() {
	make_toys
	echo object >"$toys/src/one.o"
	echo 'Add: src/* !src/two.c' | write_patch 0100-a
	series sync "$tree"
	expect_equal "$(ls "$tree/src")" one.c
	expect_equal "$(series inputs TOY | xargs)" \
		'patches/hooks/0100-a.patch src/one.c'
}

# expect_bad_patch REGEX LINE...
expect_bad_patch() {
	reason=$1
	shift
	printf '%s\n' "$@" | write_patch 0100-bad
	expect_refusal "0100-bad.patch.*$reason" apply "$tree"
}

refuses_malformed_patches() {
	make_toys
	set -- '--- a/Kbuild' '+++ b/Kbuild'
	expect_bad_patch ':9: a patch holds no line of its' "$@" '@@ @@ end of file' +new ' context'
	expect_bad_patch ':9: a patch holds no line of its' "$@" '@@ @@ end of file' +new -old
	expect_bad_patch "should be 'file PATH'" 'If: core.c'
	expect_bad_patch 'ANCHOR' "$@" '@@ -1,0 +2 @@' +new
	expect_bad_patch 'does not start with before' "$@" '@@ @@ near core.o' +new
	expect_bad_patch ':5: expected Add:' 'Files: src/one.c'
	expect_bad_patch "no file matches 'src/three.c'" 'Add: src/three.c'
	expect_bad_patch 'not a path inside the tree' 'Add: src/one.c -> ../'
	expect_bad_patch 'would become x.c' 'Add: src/*.c -> x.c'
	expect_bad_patch 'no option NONE' 'Add: Kconfig -> phi/' 'Config: NONE'
	rm "$toys/patches/hooks/0100-bad.patch"
	ln -s gone "$toys/patches/hooks/0100-bad.patch"
	expect_refusal '0100-bad.patch is missing' apply "$tree"
}

dos_line_ends_in_the_project_change_nothing() {
	make_toy_series
	series export "$tree" unix >/dev/null
	find "$toys" -type f -exec sed -i 's/$/\r/' {} +
	series export "$tree" dos >/dev/null
	diff -r unix dos
}

renumbered_hooks_are_right_for_patch() {
	make_toy_series
	series renumber "$tree"
	cp -r "$tree" by-hand
	cat "$toys"/patches/hooks/*.patch | patch -d by-hand -p1 -s
	series sync "$tree"
	diff -r -x deep -x .phi-pmu "$tree" by-hand
}

# Hooks at random lines of a file whose last line has no end, in three patches.
exported_patches_equal_apply_wherever_hooks_fall() {
	make_toys
	printf %s "$(seq -f 'line%g' 30)" >"$tree/list"
	for seed in 1 2 3 4 5; do
		for step in 1 2 3; do
			awk -v seed="$seed$step" 'BEGIN {
				srand(seed)
				print "--- a/list\n+++ b/list"
				for (i = 0; i < 3; i++)
					printf "@@ @@ before line%d\n+new %d\n", 1 + rand() * 30, seed i
			}' | write_patch "0${step}00-random"
		done
		series sync "$tree"
		series export "$tree" out >/dev/null
		for patches in '000?-*.patch' phi-pmu.diff; do
			cp "$tree/.phi-pmu/original/list" .
			# shellcheck disable=SC2086 # a pattern
			expect_no_match "$(cat out/$patches | patch -p1 -F0)" 'offset|FAILED'
			cmp list "$tree/list"
		done
	done
}

export_replaces_its_own_files_and_no_others() {
	make_toy_series
	before=$(snapshot "$tree")
	series export "$tree" 'new/out dir' >/dev/null
	expect_equal "$(snapshot "$tree")" "$before"
	rm "$toys/patches/hooks/0100-first.patch"
	touch 'new/out dir/notes'
	series export "$tree" 'new/out dir' >/dev/null
	expect_equal "$(cd 'new/out dir' && echo .[!.]* *)" \
		'.[!.]* 0001-second.patch notes phi-pmu.diff series'
	touch 'new/out dir/0007-mine.patch'
	expect_refusal 'another series \(0007-mine.patch' export "$tree" 'new/out dir'
	expect_refusal 'is the tree itself' export "$tree" "./$tree/"
}

wrong_usage_prints_the_usage() {
	for arguments in '' frobnicate apply 'apply a b' '--bogus apply a'; do
		# shellcheck disable=SC2086 # a list of words
		expect_status 2 series $arguments
		expect_match "$output" '^Usage: series'
	done
	expect_status 2 series apply ''
}

run_tests recognises_each_target each_record_names_patches_that_exist \
	conditions_choose_patches_and_hunks a_probe_without_a_clear_answer_is_refused \
	a_replaced_statement_shows_only_in_the_export \
	follows_the_perf_code_to_its_old_folder each_option_arrives_with_its_patch \
	adds_files_by_pattern_and_lists_them_as_inputs refuses_malformed_patches \
	dos_line_ends_in_the_project_change_nothing renumbered_hooks_are_right_for_patch \
	exported_patches_equal_apply_wherever_hooks_fall \
	export_replaces_its_own_files_and_no_others wrong_usage_prints_the_usage
