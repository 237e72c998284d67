#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The set-up of "make demo" and "make test", on made-up systems.
. "$(dirname "$0")/../../harness/lib/tap.sh"

# system ID VERSION: with a package manager that only talks, and on which nothing is installed.
system() {
	export OS_RELEASE="$PWD/os-release" XDG_CACHE_HOME="$PWD/cache"
	unset QEMU_SOURCE LINUX_SOURCE BUSYBOX_SOURCE
	printf 'ID=%s\nVERSION_ID="%s"\nNAME="%s Linux"\n' "$1" "$2" "$1" >os-release
	mkdir -p bin
	printf '#!/bin/sh\necho "apt-get $*"\nseq 600\nexit ${APT_STATUS-0}\n' >bin/apt-get
	printf '#!/bin/sh\necho installed bash\n' >bin/dpkg-query
	printf '#!/bin/sh\necho 0\n' >bin/id
	chmod +x bin/*
	PATH=$PWD/bin:$PATH
}

setup() {
	"$PROJECT/tools/phivm/setup" "$@"
}

debian_installs_and_keeps_apts_lines_in_a_log() {
	for version in 12 13; do
		system debian $version
		expect_status 0 setup
		expect_equal "$(echo "$output" | wc -l)" 1
		expect_match "$output" "$PWD/cache/phi-pmu/logs/setup.log"
		expect_match "$(cat cache/phi-pmu/logs/setup.log)" '^apt-get .*install .* clang .* sparse'
	done
}

the_demo_goes_without_the_tests_packages() {
	system debian 12
	expect_match "$(make -n -C "$PROJECT" demo)" '^tools/phivm/setup machine$'
	setup machine
	expect_match "$(cat cache/phi-pmu/logs/setup.log)" ' linux-perf '
	expect_no_match "$(cat cache/phi-pmu/logs/setup.log)" 'clang|sphinx|gnuplot|rpm'
}

a_failure_of_apt_is_shown() {
	system debian 13
	expect_status 1 env APT_STATUS=100 "$PROJECT/tools/phivm/setup"
	expect_match "$output" 'apt-get failed'
	expect_match "$output" '^600$'
}

another_system_stops_with_what_to_install() {
	system almalinux 9.6
	printf '#!/bin/sh\n! grep -q jansson\n' >bin/cc
	chmod +x bin/cc
	for target in demo test; do
		expect_status 2 make -s -C "$PROJECT" $target
		expect_match "$output" '^ +libjansson-dev +for <jansson.h>$'
		expect_no_match "$output" 'zlib'
		expect_match "$output" 'QEMU_SOURCE, LINUX_SOURCE and BUSYBOX_SOURCE'
	done
	[ ! -e cache ]
}

another_system_that_has_it_all_goes_on() {
	system ubuntu 24.04
	expect_status 0 env QEMU_SOURCE=a LINUX_SOURCE=b BUSYBOX_SOURCE=c "$PROJECT/tools/phivm/setup"
	expect_equal "$output" ''
}

run_tests debian_installs_and_keeps_apts_lines_in_a_log the_demo_goes_without_the_tests_packages \
	a_failure_of_apt_is_shown another_system_stops_with_what_to_install \
	another_system_that_has_it_all_goes_on
