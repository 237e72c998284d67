#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Patching and packaging from "make dist", with spaces and quotes in every path.
. "$(dirname "$0")/../../harness/lib/tap.sh"
. "$TEST_DIR/../series/common.sh"

PATH=$PATH:/usr/sbin:/sbin

unpack() {
	[ -e "$PROJECT/.git" ] || skip "make dist needs a git checkout"
	mkdir "a user's project"
	tar -C "a user's project" --strip-components=1 -xf "$(make -s -C "$PROJECT" dist OUT="$PWD")"
}

user_make() {
	expect_status 0 make -s -C "a user's project" "$@"
}

patches_and_reverts_a_tree() {
	unpack
	source=$("$PHIVM_BUILD" linux-source)
	user_make series KDIR="$source" OUT="$PWD/my \"patches\""
	linked_tree "$source" "$tree" 'my "patches"/phi-pmu.diff'
	cp -a "$tree" by-hand
	patch -d by-hand -p1 -s <'my "patches"/phi-pmu.diff'
	original=$(snapshot "$tree")

	user_make apply KDIR="$PWD/$tree"
	diff -r --no-dereference -x .phi-pmu "$tree" by-hand
	user_make revert KDIR="$PWD/$tree"
	expect_equal "$(snapshot "$tree")" "$original"
}

builds_the_module_and_every_package() {
	unpack
	user_make modules kmod-rpm dkms-rpm dkms-deb KDIR="$("$PHIVM_BUILD" headers)" \
		OUT="$PWD/my output"
	cd 'my output'
	expect_equal "$(modinfo -F name phi_uncore.ko)" phi_uncore
	expect_match "$(rpm2cpio kmod-*.x86_64.rpm | cpio --quiet -t)" '/phi_uncore\.ko$'
	expect_match "$(rpm2cpio phi-*.noarch.rpm | cpio --quiet -t)" '/dkms\.conf$'
	expect_match "$(dpkg-deb --contents phi-*.deb)" '/dkms\.conf$'
}

run_tests patches_and_reverts_a_tree builds_the_module_and_every_package
