#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The real series on Debian's sources, or on the trees that SERIES_TREES names,
# with colons between them. The trees are only read.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/common.sh"

# The series goes to out/, and the files of the tree that it reads to $tree.
export_and_extract() {
	make -s -C "$PROJECT" series KDIR="$source" OUT="$PWD/out" >/dev/null 2>warnings
	mkdir "$tree"
	{
		echo Makefile Makefile.rhelver VERSION qemu-options.hx kernel/perf_event.c
		files_of out/phi-pmu.diff
		grep -hE '^(If|Unless|Needs|Add|Config):|^@@.*;' "$PROJECT"/patches/*/*.patch
		(cd "$source" && echo arch/x86/kernel/cpu/perf_event*)
	} | tr -s ' ;' '\n' | sort -u | while read -r file; do
		[ ! -f "$source/$file" ] || install -D -m 644 "$source/$file" "$tree/$file"
	done
}

# on_each_tree FUNCTION: it runs in a directory of its own.
on_each_tree() {
	sources=$(if [ -n "${SERIES_TREES-}" ]; then echo "$SERIES_TREES" | tr : '\n'; else
		"$PHIVM_BUILD" linux-source
		"$PHIVM_BUILD" qemu-source
	fi)
	while read -r source; do
		echo "on $source"
		cd "$(mktemp -d -p "$PWD")"
		export_and_extract
		"$1" </dev/null
		cd ..
	done <<-END
		$sources
	END
}

four_ways() {
	for copy in original am one-by-one combined; do
		cp -a "$tree" $copy
	done
	commit_all am
	plain_git -C am am -q --whitespace=error "$PWD"/out/*.patch
	expect_equal "$(plain_git -C am rev-list --count HEAD^@)" "$(wc -l <out/series)"
	while read -r patch; do
		expect_status 0 patch -d one-by-one -p1 -F1 -i "$PWD/out/$patch"
		expect_no_match "$output" 'offset|fuzz'
	done <out/series
	patch -d combined -p1 -F1 -s <out/phi-pmu.diff

	expect_status 0 make -s -C "$PROJECT" apply KDIR="$PWD/$tree"
	for copy in am one-by-one combined; do
		diff -r -x .git -x .phi-pmu "$tree" $copy
		expect_status 1 real_series apply $copy
		expect_match "$output" 'patched already, without a record'
	done
	expect_status 0 make -s -C "$PROJECT" revert KDIR="$PWD/$tree"
	expect_equal "$(snapshot "$tree")" "$(snapshot original)"
}

git_am_patch_and_apply_agree_and_revert_undoes_them() {
	on_each_tree four_ways
}

# Debian's updates move the release on. That changes which faults of the perf core are left.
comparable() {
	xargs -n 1 | while read -r number; do
		set -- "$PROJECT/patches/core-fixes/$number"-*
		[ ! -s warnings ] || [ ! -e "$1" ] || continue
		echo "$number"
	done | xargs
}

patches_of_record() {
	record=$PROJECT/patches/targets/$(real_series target "$source")
	expect_equal "$(while read -r patch; do
		basename "$PROJECT"/patches/[!u]*/????-"${patch#????-}"
	done <out/series | cut -c 1-4 | comparable)" \
		"$(sed -n '/^Patches:/,$p' "$record" | xargs | cut -c 10- | comparable)"
}

each_tree_gets_the_patches_of_its_record() {
	on_each_tree patches_of_record
}

a_mainline_tree_gets_no_shim_and_all_its_paperwork() {
	source=$("$PHIVM_BUILD" linux-source)
	export_and_extract
	expect_equal "$(grep -E 'RHEL|CentOS|MPSS' out/*.patch)" ''
	expect_no_match "$(files_of out/phi-pmu.diff)" 'compat-|2\.6'
	expect_match "$(cat out/cover-letter.txt)" "^Subject: \[PATCH 0/$(wc -l <out/series)\] "
	for file in kernel-parameters.txt ioctl-number.rst sysfs-kernel-phi_pmu sysfs-kernel-phi_uncore; do
		expect_match "$(files_of out/phi-pmu.diff)" "^Documentation/.*/$file$"
	done
}

# shellcheck disable=SC2016 # they are to stay as they are
a_dollar_sign_in_a_path_is_a_character() {
	source=$("$PHIVM_BUILD" linux-source)
	tree='$HOME $(shell false) ${x}$$'
	export_and_extract
	make -s -C "$PROJECT" series KDIR="$PWD/$tree" OUT="$PWD/"'o$ut' >/dev/null
	diff -r out 'o$ut'
	make -s -C "$PROJECT" apply KDIR="$PWD/$tree" >/dev/null
	[ -f "$tree/drivers/perf/phi/main.c" ]
	make -s -C "$PROJECT" revert KDIR="$PWD/$tree" >/dev/null
	[ ! -e "$tree/drivers/perf/phi" ]
}

committed_hooks_carry_no_line_of_their_target() {
	for patch in "$PROJECT"/patches/*/*.patch; do
		expect_equal "$patch: $(sed -n '/^--- a\//,$p' "$patch" |
			grep -Ev '^(\+|--- a/|@@ (-[0-9]+,0 \+[0-9,]+ )?@@ [a-z]|$)')" "$patch: "
	done
}

run_tests git_am_patch_and_apply_agree_and_revert_undoes_them \
	each_tree_gets_the_patches_of_its_record a_mainline_tree_gets_no_shim_and_all_its_paperwork \
	a_dollar_sign_in_a_path_is_a_character committed_hooks_carry_no_line_of_their_target
