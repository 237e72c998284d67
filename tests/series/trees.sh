#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The real series on Debian's sources, or on the trees that SERIES_TREES names,
# with colons between them. The trees are only read.
. "$(dirname "$0")/../lib/tap.sh"
. "$TEST_DIR/common.sh"

debian_trees() {
	for version in 6.1 6.12; do
		"$PHIVM_BUILD" linux-source $version
	done
	"$PHIVM_BUILD" qemu-source
}

# The series goes to out/, and the few files of the tree that it reads to $tree.
export_and_extract() {
	make -s -C "$PROJECT" series KDIR="$source" OUT="$PWD/out" >/dev/null
	target=$(real_series target "$source")
	mkdir "$tree"
	{
		echo Makefile VERSION qemu-options.hx
		files_of out/phi-pmu.diff
		grep -hE '^(If|Unless|Config):|^@@.*;' "$PROJECT/patches/$target"/*
		(cd "$source" && echo arch/x86/kernel/cpu/perf_event* arch/x86/events/*.* arch/x86/events/intel/*)
	} | tr -s ' ;' '\n' | sort -u | while read -r file; do
		[ ! -f "$source/$file" ] || install -D -m 644 "$source/$file" "$tree/$file"
	done
}

# on_each_tree FUNCTION: it runs in a directory of its own.
on_each_tree() {
	sources=$(if [ -n "${SERIES_TREES-}" ]; then echo "$SERIES_TREES" | tr : '\n'; else
		debian_trees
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
	done
	expect_status 0 make -s -C "$PROJECT" revert KDIR="$PWD/$tree"
	expect_equal "$(snapshot "$tree")" "$(snapshot original)"
}

git_am_patch_and_apply_agree_and_revert_undoes_them() {
	on_each_tree four_ways
}

# Hooks for one revision alone and links to another target's have another base.
hooks_on_base() {
	folder=$PROJECT/patches/$target
	for exported in out/*.patch; do
		for committed in "$folder"/????-"${exported#out/????-}"; do
			rm -rf before && cp -a "$tree" before
			patch -d "$tree" -p1 -s <"$exported"
			[ ! -L "$committed" ] || continue
			grep -q '^@@' "$committed" || continue
			patch -d before -p1 -F0 -s <"$committed"
			for file in $(files_of "$committed"); do
				cmp -s "before/$file" "$tree/$file" ||
					fail "$committed is wrong for $file. If $source is the base, and" \
						"not a vendor's tree of its version, run \"series renumber\""
			done
		done
	done
}

is_base() {
	release=$(awk '/^(VERSION|PATCHLEVEL|SUBLEVEL) =/ { printf "%s%s", dot, $3; dot = "." }
		/^EXTRAVERSION = \./ { printf "%s", $3 }
		/^RHEL_RELEASE =/ { printf "-%s", $3 }' "$source/Makefile")
	[ ! -f "$source/VERSION" ] || release=$(cat "$source/VERSION")
	grep '^Base:' "$PROJECT/patches/$target/target" | grep -qwF "$release"
}

hooks_if_base() {
	is_base || return 0
	hooks_on_base
	bases=$((bases + 1))
}

committed_hooks_are_valid_for_patch_on_their_base() {
	bases=0
	on_each_tree hooks_if_base
	[ $bases -gt 0 ] || skip "none of the trees is the base of its hooks"
}

committed_hooks_carry_no_line_of_their_target() {
	for patch in "$PROJECT"/patches/*/*.patch; do
		expect_equal "$patch: $(sed -n '/^--- a\//,$p' "$patch" |
			grep -Ev '^(\+|--- a/|@@ -[0-9]+,0 \+[0-9,]+ @@ [a-z]|$)')" "$patch: "
	done
}

run_tests git_am_patch_and_apply_agree_and_revert_undoes_them \
	committed_hooks_are_valid_for_patch_on_their_base \
	committed_hooks_carry_no_line_of_their_target
