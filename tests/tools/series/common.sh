# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# A made-up project and a made-up tree for it to patch.

toys='my [project]'
tree="a user's tree"

series() {
	"$PROJECT/tools/series/series" --project "$toys" "$@"
}

# write_patch NAME [FOLDER]: the fields and hunks come from standard input.
write_patch() {
	{
		printf 'Subject: [PATCH] toy: Bring %s\n\nBecause the toy needs it.\n---\n' "$1"
		cat
	} >"$toys/patches/${2-hooks}/$1.patch"
}

# hook FILE ANCHOR LINE
hook() {
	printf -- '--- a/%s\n+++ b/%s\n@@ @@ %s\n+%s\n' "$1" "$1" "$2" "$3"
}

make_toys() {
	for folder in hooks core-fixes upstream targets; do
		mkdir -p "$toys/patches/$folder"
	done
	mkdir -p "$toys/src" "$tree"
	printf '%s\n' 'Description: A toy' 'Source: the tests' 'Hash: none' 'Release: linux-9.1.0' \
		'Family: linux-9\.1\.\d+' 'Patches: 0100 0200' >"$toys/patches/targets/toy"
	cp "$PROJECT/Kconfig" "$toys"
	echo 'int one;' >"$toys/src/one.c"
	echo 'int two;' >"$toys/src/two.c"
	printf 'VERSION = 9\nPATCHLEVEL = 1\nSUBLEVEL = 0\n' >"$tree/Makefile"
	for name in core.c Kconfig Kbuild meson.build; do
		cp "$TEST_DIR/data/$name.txt" "$tree/$name"
	done
}

make_toy_series() {
	make_toys
	{
		echo 'Add: src/one.c -> deep/down/'
		hook core.c 'start of pmu_init' '	phi_first();'
		hook Kbuild 'end of file' 'obj-$(CONFIG_PHI_PMU) += deep/'
	} | write_patch 0100-first
	{
		echo 'Add: src/*.c -> deep/down/'
		hook core.c 'start of pmu_init' '	second();'
		hook core.c 'after includes' '#include <second.h>'
	} | write_patch 0200-second
}

# Every name, type, mode and byte below a folder.
snapshot() {
	(cd "$1" && find . -printf '%p %y %m\n' -type f -exec cksum {} + | sort)
}

# expect_refusal REGEX ARGUMENT...: the tool says so, and leaves the tree as it was.
# shellcheck disable=SC2154 # expect_status sets $output
expect_refusal() {
	refusal=$1 before=$(snapshot "$tree")
	shift
	expect_status 1 series "$@"
	expect_match "$output" "$refusal"
	expect_equal "$(snapshot "$tree")" "$before"
}

# Git with nothing of the user's own settings.
plain_git() {
	GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 \
		git -c user.name=test -c user.email=test@localhost -c init.defaultBranch=main "$@"
}

commit_all() {
	plain_git -C "$1" init -q
	plain_git -C "$1" add --force .
	plain_git -C "$1" commit -qm base
}

# The project's real series, for the tests on real trees.
real_series() {
	"$PROJECT/tools/series/series" "$@"
}

# be_sender NAME: git's settings, for the rest of the test.
be_sender() {
	export GIT_CONFIG_GLOBAL="$PWD/gitconfig" GIT_CONFIG_NOSYSTEM=1
	git config --global user.name "$1"
	git config --global user.email test@example.org
}

# checkpatch TREE ARGUMENT...: with none of our settings. The sources come
# without the history that cited commits are looked up in.
checkpatch() {
	root=$1
	shift
	HOME=$PWD "$root/scripts/checkpatch.pl" --root="$root" --terse --no-summary --show-types \
		--ignore UNKNOWN_COMMIT_ID "$@"
}

# files_of PATCH: those that it changes or adds.
files_of() {
	sed -n 's|^+++ b/||p' "$1"
}

# linked_tree SOURCE TREE PATCH: a tree that the patch can be applied to and that
# builds with O=, made of links to all that the patch does not come near.
linked_tree() {
	mkdir "$2"
	ln -s "$1"/* "$2"
	for file in $(files_of "$3"); do
		path=
		for part in $(echo "$file" | tr / ' '); do
			path=$path/$part
			[ -L "$2$path" ] || continue
			rm "$2$path"
			if [ -d "$1$path" ]; then
				mkdir "$2$path"
				ln -s "$1$path"/* "$2$path"
			else
				cp "$1$path" "$2$path"
			fi
		done
	done
}
