#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What RHEL's kernel.spec asks of a patch.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../series/common.sh"

# Every type that an exported symbol can reach is declared in a public header.
no_hook_changes_a_public_header() {
	hooked=$(sed -n 's|^+++ b/||p' "$PROJECT"/patches/hooks/* "$PROJECT"/patches/core-fixes/*)
	expect_match "$hooked" '^arch/x86/.*\.c$'
	expect_no_match "$hooked" '(^|/)include/.*\.h$'
}

new_options() {
	make -s -C linux O="$PWD/objects" listnewconfig | grep '^CONFIG_' | sort
}

# The spec stops if "make listnewconfig" prints anything.
config_lines_answer_every_new_question() {
	source=$("$PHIVM_BUILD" linux-source)
	make -s -C "$PROJECT" series KDIR="$source" OUT="$PWD" >/dev/null
	linked_tree "$source" linux phi-pmu.diff
	mkdir objects
	cp "$("$PHIVM_BUILD" headers)/.config" objects
	make -s -C linux O="$PWD/objects" olddefconfig

	patch -d linux -p1 -F1 -s <phi-pmu.diff
	expect_equal "$(new_options)" "$(sort phi-pmu.config)"
	cat phi-pmu.config >>objects/.config
	expect_equal "$(new_options)" ''
}

run_tests no_hook_changes_a_public_header config_lines_answer_every_new_question
