#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What the packaging refuses, and which kernels DKMS is told to build for.
. "$(dirname "$0")/../../harness/lib/tap.sh"

make_headers() {
	mkdir -p "$1/include/generated"
	echo '#define UTS_RELEASE "3.10.108"' >"$1/include/generated/utsrelease.h"
	printf '0x0\tperf_pmu_register\tvmlinux\tEXPORT_SYMBOL_GPL\n' >"$1/Module.symvers"
}

# expect_refusal REGEX VARIABLE...
expect_refusal() {
	refusal=$1
	shift
	expect_status 2 make -s -C "$PROJECT" modules OUT="$PWD/out" "$@"
	expect_match "$output" "$refusal"
	[ ! -e out ]
}

refuses_a_folder_that_kbuild_cannot_use() {
	expect_refusal 'install kernel-devel' KDIR="$PWD"
	make_headers 'my headers'
	expect_refusal 'path with a space' KDIR="$PWD/my headers"
	make_headers headers
	expect_refusal 'path with a space.*TMPDIR' KDIR="$PWD/headers" TMPDIR="$PWD/my headers"
}

refuses_a_kernel_that_cannot_take_the_module() {
	make_headers .
	echo CONFIG_PHI_PMU_UNCORE=y >.config
	expect_refusal 'built in already' KDIR="$PWD"
	: >Module.symvers
	expect_refusal '3.10.108 lets no module register a PMU' KDIR="$PWD"
}

refuses_half_a_key_pair() {
	make_headers .
	expect_refusal 'SIGN_CERT.* not a readable file' KDIR="$PWD" SIGN_KEY="$PWD/Module.symvers"
}

dkms_builds_only_for_supported_kernels() {
	pattern=$(sed -n "s/^BUILD_EXCLUSIVE_KERNEL='\(.*\)'/\1/p" "$PROJECT/tools/packaging/dkms.conf")
	for release in 3.10.0-327.el7.x86_64 3.10.0-514.26.2.el7.x86_64 3.10.0-1160.el7.x86_64 \
		4.18.0-553.el8_10.x86_64 5.14.0-570.el9.x86_64 5.10.0-32-amd64 6.1.0-18-amd64 \
		6.12.9+deb12-amd64 7.3.8 10.0.1; do
		expect_match $release "$pattern"
	done
	for release in 2.6.32-754.el6.x86_64 3.10.0-229.el7.x86_64 3.10.108; do
		expect_no_match $release "$pattern"
	done
}

run_tests refuses_a_folder_that_kbuild_cannot_use refuses_a_kernel_that_cannot_take_the_module \
	refuses_half_a_key_pair dkms_builds_only_for_supported_kernels
